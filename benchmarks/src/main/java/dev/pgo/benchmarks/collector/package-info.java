/** The agent's cost beside JaCoCo's and IntelliJ's: steady state, cold, start-up and memory. */
@NullMarked
package dev.pgo.benchmarks.collector;

import org.jspecify.annotations.NullMarked;
