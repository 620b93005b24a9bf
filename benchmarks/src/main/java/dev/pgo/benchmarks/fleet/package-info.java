/** Speed, size and memory of merge and diff at fleet scale, beside {@code llvm-profdata}. */
@NullMarked
package dev.pgo.benchmarks.fleet;

import org.jspecify.annotations.NullMarked;
