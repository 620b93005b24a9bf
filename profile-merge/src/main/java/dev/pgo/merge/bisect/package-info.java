/** Finds the methods whose records make one profile worse than another, by mixing the two. Start at {@link Bisect}. */
@NullMarked
package dev.pgo.merge.bisect;

import org.jspecify.annotations.NullMarked;
