/** What fitted training weights are worth in a real program's instructions. */
@NullMarked
package dev.pgo.benchmarks.training;

import org.jspecify.annotations.NullMarked;
