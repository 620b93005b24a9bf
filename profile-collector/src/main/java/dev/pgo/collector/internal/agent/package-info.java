/** The agent's life in its host: start-up, the choice of classes, and writing the file. */
@NullMarked
package dev.pgo.collector.internal.agent;

import org.jspecify.annotations.NullMarked;
