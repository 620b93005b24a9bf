/** Collects profiles of JVMs: {@code CollectedRun} for a command, and {@code AttachedWindow} for a JVM that is running. */
@NullMarked
package dev.pgo.collector;

import org.jspecify.annotations.NullMarked;
