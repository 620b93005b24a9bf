/** How much of an edited program alignment recovers, and how often it pairs counts wrongly. */
@NullMarked
package dev.pgo.benchmarks.alignment;

import org.jspecify.annotations.NullMarked;
