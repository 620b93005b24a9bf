package dev.pgo.collector.internal.premain;

import java.io.File;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.InvocationTargetException;
import java.util.jar.JarFile;
import org.jspecify.annotations.Nullable;

/** Starts the agent in a class loader of its own. Whatever goes wrong, the host runs on. */
public final class Premain {
    private static final int OLDEST_JAVA = 17;

    /** A second copy of the agent gets this same class, since the host's loader defines a name once. */
    private static boolean attached;

    private Premain() {}

    /** Called by the JVM for {@code -javaagent}. */
    public static void premain(@Nullable String options, Instrumentation instrumentation) {
        if (attached) {
            return;
        }
        attached = true;
        String java = System.getProperty("java.specification.version");
        if (java.startsWith("1.") || Integer.parseInt(java) < OLDEST_JAVA) {
            idle("it needs Java " + OLDEST_JAVA + " or newer, and this is Java " + java + ".");
            return;
        }
        try {
            File jar = new File(Premain.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
            new AgentLoader(new JarFile(jar, false))
                    .loadClass("dev.pgo.collector.internal.agent.Agent")
                    .getMethod("start", String.class, File.class, Instrumentation.class)
                    .invoke(null, options == null ? "" : options, jar, instrumentation);
        } catch (InvocationTargetException e) {
            Throwable cause = e.getTargetException();
            idle(cause instanceof RuntimeException ? String.valueOf(cause.getMessage()) : cause.toString());
        } catch (Exception | LinkageError e) {
            idle(e.toString());
        }
    }

    private static void idle(String reason) {
        System.err.println("pgo: the agent stays idle: " + reason);
    }
}
