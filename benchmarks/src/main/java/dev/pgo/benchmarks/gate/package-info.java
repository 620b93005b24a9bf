/** Whether the work gate fails slower code and passes harmless code, with measured times beside the work. */
@NullMarked
package dev.pgo.benchmarks.gate;

import org.jspecify.annotations.NullMarked;
