package dev.pgo.collector.internal.agent;

import dev.pgo.collector.AgentOptions;
import dev.pgo.collector.internal.files.RunFolder;
import java.io.File;
import java.io.IOException;
import java.lang.instrument.Instrumentation;

/**
 * Starts measuring. The agent's code avoids lambdas and the generated methods of records, whose first use costs a JVM
 * tens of milliseconds.
 */
public final class Agent {
    private Agent() {}

    /** Called by the entry point. If it throws, no class has been changed and none will be. */
    public static void start(String arguments, File jar, Instrumentation jvm) throws IOException {
        RunFolder run = arguments.equals(RunFolder.ARGUMENT)
                ? new RunFolder(jar.getParentFile().toPath())
                : null;
        AgentOptions options = AgentOptions.parse(run == null ? arguments : "");
        if (run != null) {
            for (String[] setting : run.readSettings()) {
                options = options.with(setting[0], setting[1]);
            }
        }
        if (RuntimeInstaller.install(jvm, options.memory())) {
            Wiring.connect(options, run, jvm);
        }
    }
}
