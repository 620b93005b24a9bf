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

    private static @Nullable ClassLoader loader;

    private Premain() {}

    /** Called by the JVM for {@code -javaagent}. */
    public static void premain(@Nullable String options, Instrumentation instrumentation) {
        if (attached) {
            return;
        }
        attached = true;
        String failure = call("start", options == null ? "" : options, instrumentation);
        if (failure != null) {
            System.err.println("pgo: the agent stays idle: " + failure);
        }
    }

    /** Calls a method of the agent, which is loaded once. Returns why that failed, or null. */
    static synchronized @Nullable String call(String method, String argument, Instrumentation instrumentation) {
        String java = System.getProperty("java.specification.version");
        if (java.startsWith("1.") || Integer.parseInt(java) < OLDEST_JAVA) {
            return "it needs Java " + OLDEST_JAVA + " or newer, and this is Java " + java + ".";
        }
        try {
            File jar = new File(Premain.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
            if (loader == null) {
                loader = new AgentLoader(new JarFile(jar, false));
            }
            loader.loadClass("dev.pgo.collector.internal.agent.Agent")
                    .getMethod(method, String.class, File.class, Instrumentation.class)
                    .invoke(null, argument, jar, instrumentation);
            return null;
        } catch (InvocationTargetException e) {
            Throwable cause = e.getTargetException();
            return cause instanceof RuntimeException ? String.valueOf(cause.getMessage()) : cause.toString();
        } catch (Exception | LinkageError e) {
            return e.toString();
        }
    }
}
