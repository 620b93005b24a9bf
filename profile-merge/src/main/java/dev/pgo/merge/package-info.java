/** Weighted sums and day blends ({@link dev.pgo.merge.Merge}), and the forecast that helps to choose a window. */
@NullMarked
package dev.pgo.merge;

import org.jspecify.annotations.NullMarked;
