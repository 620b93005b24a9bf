/** The options of the Java agent, and the running of a command under it. */
@NullMarked
package dev.pgo.collector;

import org.jspecify.annotations.NullMarked;
