package dev.pgo.collector.internal.premain;

import java.io.File;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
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
        String failure;
        try {
            failure = Premain.call("attach", folder, instrumentation);
        } catch (NoSuchMethodError e) {
            failure = "it was started with an older release of the agent, which takes no windows";
        }
        if (failure != null) {
            Files.write(Paths.get(folder, "failed"), (failure + "\n").getBytes(StandardCharsets.UTF_8));
        }
    }
}
