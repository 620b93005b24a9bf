package dev.pgo.collector.internal.agent;

import dev.pgo.collector.AgentOptions;
import dev.pgo.collector.internal.counts.JvmOptions;
import dev.pgo.collector.internal.files.RunFolder;
import dev.pgo.collector.internal.files.WindowFolder;
import java.io.File;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.nio.file.Path;
import java.util.List;

/**
 * Starts measuring. The agent's code avoids lambdas and the generated methods of records, whose first use costs a JVM
 * tens of milliseconds.
 */
public final class Agent {
    private static final int LEAST_METASPACE_FOR_JDK = 24;

    private static boolean installed;

    private Agent() {}

    /** Called by the entry point at the JVM's start. If it throws, no class has been changed and none will be. */
    public static synchronized void start(String arguments, File jar, Instrumentation jvm) throws IOException {
        RunFolder run = arguments.equals(RunFolder.ARGUMENT)
                ? new RunFolder(jar.getParentFile().toPath())
                : null;
        AgentOptions options = run == null ? AgentOptions.parse(arguments) : optionsOf(run.readSettings());
        installed = RuntimeInstaller.install(jvm, options.memory());
        if (installed && options.jdk()) {
            requireMetaspaceForJdk();
        }
        if (installed && options.tests()) {
            RuntimeInstaller.installTests();
            TestStart.await(InstalledAgent.of(jvm), options, run, jvm);
        } else if (installed) {
            InstalledAgent.of(jvm).measureWholeRun(options, run);
        }
    }

    /** Called by the entry point in a running JVM, with the path of a {@link WindowFolder}. It does not wait. */
    public static synchronized void attach(String folder, File jar, Instrumentation jvm) throws IOException {
        installed = installed || RuntimeInstaller.install(jvm, true);
        if (!installed) {
            throw new IllegalStateException("another copy of the agent is in it");
        }
        InstalledAgent.of(jvm).openWindow(new WindowFolder(Path.of(folder)));
    }

    /** Where the JDK's new classes alone would nearly fill the metaspace, the host could not even start. */
    private static void requireMetaspaceForJdk() {
        String limit = JvmOptions.valueOf("-XX:MaxMetaspaceSize=");
        if (limit != null && JvmOptions.bytes(limit) < (long) LEAST_METASPACE_FOR_JDK << 20) {
            throw new IllegalStateException("counting the JDK's work takes up to " + LEAST_METASPACE_FOR_JDK
                    + " MB of metaspace. Raise -XX:MaxMetaspaceSize=" + limit + ".");
        }
    }

    static AgentOptions optionsOf(List<String[]> settings) {
        AgentOptions.Builder options = AgentOptions.builder();
        for (String[] setting : settings) {
            options.set(setting[0], setting[1]);
        }
        return options.build();
    }
}
