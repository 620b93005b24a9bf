package dev.pgo.collector.internal.agent;

import dev.pgo.collector.internal.jdk.MiscUnsafe;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.instrument.Instrumentation;
import java.util.Map;
import java.util.Set;

/**
 * Defines the runtime's classes in {@code java.lang}. Extending the boot class path instead would make the JVM warn
 * about class-data sharing, and would not reach loaders that delegate only {@code java.*}.
 */
final class RuntimeInstaller {
    private static final String PREFIX = "java.lang.";
    private static final String[] CLASSES = {
        "PgoAgent",
        "PgoHost",
        "PgoHeap",
        "PgoExit",
        "PgoCopy",
        "PgoCache",
        "PgoThread",
        "PgoThreads",
        "PgoSlot",
        "PgoCounters",
        "PgoSite$Seen",
        "PgoSite",
        "invoke.PgoJit",
        "PgoReceivers",
        "PgoMemory"
    };

    private static final String[] JDK_CLASSES = {"PgoWork", "PgoRates"};

    private static final String[] TEST_CLASSES = {
        "PgoTestListener", "PgoTest", "PgoSheet", "PgoTasks$Entry", "PgoTasks", "PgoTests"
    };

    private RuntimeInstaller() {}

    /** Returns false if another copy of the agent has been here first. */
    static boolean install(Instrumentation jvm, boolean memory) throws IOException {
        Module base = Object.class.getModule();
        if (Class.forName(base, PREFIX + CLASSES[0]) != null) {
            return false;
        }
        Set<Module> agent = Set.of(RuntimeInstaller.class.getModule());
        Map<String, Set<Module>> exports = Map.of("jdk.internal.misc", agent, "sun.launcher", agent);
        jvm.redefineModule(base, Set.of(), exports, Map.of(), Set.of(), Map.of());
        define(CLASSES, memory);
        return true;
    }

    /** Adds what counts work inside the JDK, unless that is there. */
    static void installMeter() {
        try {
            if (Class.forName(Object.class.getModule(), PREFIX + JDK_CLASSES[0]) == null) {
                define(JDK_CLASSES, false);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Adds what charges work to tests. */
    static void installTests() throws IOException {
        installMeter();
        define(TEST_CLASSES, false);
    }

    private static void define(String[] suffixes, boolean memory) throws IOException {
        for (String suffix : suffixes) {
            String name = PREFIX + suffix;
            try (InputStream in =
                    RuntimeInstaller.class.getClassLoader().getResourceAsStream(name.replace('.', '/') + ".class")) {
                byte[] bytes = in.readAllBytes();
                if (suffix.equals("PgoCounters")
                        || suffix.equals("PgoReceivers")
                        || suffix.equals("PgoWork")
                        || (memory && suffix.equals("PgoMemory"))) {
                    bytes = FirstTierBarrier.add(bytes);
                }
                MiscUnsafe.getUnsafe().defineClass(name, bytes, 0, bytes.length, null, null);
            }
        }
        // Initialised now, none of them can fail later at the bottom of a deep stack.
        for (String suffix : suffixes) {
            try {
                Class.forName(PREFIX + suffix);
            } catch (ClassNotFoundException e) {
                throw new IOException(e);
            }
        }
    }
}
