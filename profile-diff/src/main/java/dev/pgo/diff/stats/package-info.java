/** An estimate with its bounds, as the analyses return it. */
@NullMarked
package dev.pgo.diff.stats;

import org.jspecify.annotations.NullMarked;
