/** Reads class files and jars as the code of a build, in the shapes that the agent would give them. */
@NullMarked
package dev.pgo.collector.internal.build;

import org.jspecify.annotations.NullMarked;
