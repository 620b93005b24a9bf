/** How the calls of two sampled profiles differ. */
@NullMarked
package dev.pgo.diff.internal.calls;

import org.jspecify.annotations.NullMarked;
