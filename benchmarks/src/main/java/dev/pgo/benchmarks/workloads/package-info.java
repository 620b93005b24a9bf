/** Real libraries doing seeded work, to be run in a child JVM under an agent. */
@NullMarked
package dev.pgo.benchmarks.workloads;

import org.jspecify.annotations.NullMarked;
