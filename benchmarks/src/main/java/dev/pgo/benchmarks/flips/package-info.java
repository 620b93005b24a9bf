/** Scores the flips that profiles predict against what clang, Go and HotSpot say that they did. */
@NullMarked
package dev.pgo.benchmarks.flips;

import org.jspecify.annotations.NullMarked;
