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
        Throwable failure = call("start", options == null ? "" : options, instrumentation);
        if (failure != null) {
            System.err.println("pgo: the agent stays idle: " + reason(failure));
            if (Boolean.getBoolean("pgo.trace")) {
                failure.printStackTrace();
            }
        }
    }

    /** Calls a method of the agent, which is loaded once. Returns why that failed, or null. */
    static synchronized @Nullable Throwable call(String method, String argument, Instrumentation instrumentation) {
        String java = System.getProperty("java.specification.version");
        if (java.startsWith("1.") || Integer.parseInt(java) < OLDEST_JAVA) {
            return new IllegalStateException(
                    "it needs Java " + OLDEST_JAVA + " or newer, and this is Java " + java + ".");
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
            return e.getTargetException();
        } catch (Exception | LinkageError e) {
            return e;
        }
    }

    /** The agent refuses with a runtime exception whose message is for the user. */
    static String reason(Throwable failure) {
        return failure instanceof RuntimeException && failure.getMessage() != null
                ? failure.getMessage()
                : failure.toString();
    }
}
