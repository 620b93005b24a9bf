/** Writes the probes of a plan into bytecode. */
@NullMarked
package dev.pgo.collector.internal.probe;

import org.jspecify.annotations.NullMarked;
