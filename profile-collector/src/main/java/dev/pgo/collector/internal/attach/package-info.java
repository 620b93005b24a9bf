/** Reaching a running JVM from outside: making sure that it is one, and loading the agent into it. */
@NullMarked
package dev.pgo.collector.internal.attach;

import org.jspecify.annotations.NullMarked;
