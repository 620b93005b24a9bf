package dev.pgo.collector.internal.agent;

import java.io.PrintStream;
import org.jspecify.annotations.Nullable;

/** Prints the stack traces of the agent's own errors, if the JVM has {@code -Dpgo.trace=true}. */
final class Trace {
    private static volatile @Nullable PrintStream out;

    private Trace() {}

    /** Called at the start, since the host may later replace the stream or forbid reading properties. */
    static void configure() {
        out = Boolean.getBoolean("pgo.trace") ? System.err : null;
    }

    static void print(Throwable error) {
        PrintStream stream = out;
        if (stream != null) {
            error.printStackTrace(stream);
        }
    }
}
