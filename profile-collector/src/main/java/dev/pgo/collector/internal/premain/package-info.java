/** The agent's entry point. It is compiled for Java 8 and names no other class of the project. */
@NullMarked
package dev.pgo.collector.internal.premain;

import org.jspecify.annotations.NullMarked;
