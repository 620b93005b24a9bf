/** Compares two profiles. Start at {@link dev.pgo.diff.ProfileDiff}. */
@NullMarked
package dev.pgo.diff;

import org.jspecify.annotations.NullMarked;
