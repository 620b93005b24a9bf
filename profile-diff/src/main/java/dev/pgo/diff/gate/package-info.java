/** Checks that pass or fail a comparison. Start at {@link dev.pgo.diff.gate.Gate}. */
@NullMarked
package dev.pgo.diff.gate;

import org.jspecify.annotations.NullMarked;
