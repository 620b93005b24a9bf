/** Measures how often the statistics over runs raise a false alarm, and how often they find a planted change. */
@NullMarked
package dev.pgo.benchmarks.calibration;

import org.jspecify.annotations.NullMarked;
