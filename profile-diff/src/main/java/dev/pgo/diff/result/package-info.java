/** What a comparison of two profiles finds, as immutable records. Shares are fractions from 0 to 1. */
@NullMarked
package dev.pgo.diff.result;

import org.jspecify.annotations.NullMarked;
