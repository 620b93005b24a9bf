/** How two profiles differ in shape: each side, and each method's change with its cause. Shares are fractions from 0 to 1. */
@NullMarked
package dev.pgo.diff.score;

import org.jspecify.annotations.NullMarked;
