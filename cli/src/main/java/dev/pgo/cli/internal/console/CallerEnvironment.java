package dev.pgo.cli.internal.console;

import java.util.Map;

/**
 * The environment that {@code pgo} was called in. In the C locale a JVM garbles every file name and argument that is not
 * ASCII, so the launcher gives its own JVM a UTF-8 {@code LC_ALL} and keeps the caller's in {@code pgo.caller.LC_ALL}.
 */
public final class CallerEnvironment {
    private CallerEnvironment() {}

    /** Undoes the launcher's change in the environment of a process that is about to start. */
    public static void restore(Map<String, String> environment) {
        String locale = System.getProperty("pgo.caller.LC_ALL");
        if (locale == null) {
            return;
        }
        if (locale.isEmpty()) {
            environment.remove("LC_ALL");
        } else {
            environment.put("LC_ALL", locale);
        }
    }
}
