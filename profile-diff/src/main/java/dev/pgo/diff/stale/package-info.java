/** How much of a profile a newer build would not use, and the profile carried onto that build's code. */
@NullMarked
package dev.pgo.diff.stale;

import org.jspecify.annotations.NullMarked;
