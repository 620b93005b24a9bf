/** Keeps what is being measured, and turns the runtime's counters into a profile. */
@NullMarked
package dev.pgo.collector.internal.counts;

import org.jspecify.annotations.NullMarked;
