package dev.pgo.collector.internal.premain;

import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.lang.instrument.Instrumentation;
import org.jspecify.annotations.Nullable;

/** Opens a window in a running JVM. A failure goes to {@code pgo}, through the window's folder, and not to the host. */
public final class Agentmain {
    private Agentmain() {}

    /** Called by the JVM when {@code pgo} attaches. */
    public static void agentmain(@Nullable String folder, Instrumentation instrumentation) throws IOException {
        if (folder == null || !new File(folder, "settings").isFile()) {
            System.err.println("pgo: the agent stays idle: load it into a running JVM with pgo collect --pid.");
            return;
        }
        Throwable failure = Premain.call("attach", folder, instrumentation);
        if (failure != null) {
            // WindowFolder reads this. It cannot be used here, since the agent may have failed to load.
            try (PrintWriter out = new PrintWriter(new File(folder, "failed"), "UTF-8")) {
                out.println(Premain.reason(failure));
                failure.printStackTrace(out);
                out.print('\0');
            }
        }
    }
}
