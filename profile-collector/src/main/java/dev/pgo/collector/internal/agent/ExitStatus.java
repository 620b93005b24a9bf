package dev.pgo.collector.internal.agent;

import dev.pgo.collector.internal.counts.Measurement;
import dev.pgo.collector.internal.runtime.PgoExit;
import org.jspecify.annotations.Nullable;

/** Works out, in the agent's shutdown hook, the status that the JVM is about to exit with. */
final class ExitStatus {
    private ExitStatus() {}

    /**
     * Returns the status, or null if it cannot be known. Without a call of {@code exit} or a signal, the launcher gives
     * 0 if {@code main} returned and 1 if it threw. Only the probes of a measured main class can tell which.
     */
    static @Nullable Integer find(Measurement measurement) {
        try {
            Integer status = PgoExit.status();
            if (status != null) {
                return status & 0xff;
            }
            Object main = Class.forName("sun.launcher.LauncherHelper")
                    .getMethod("getApplicationClass")
                    .invoke(null);
            Boolean returned = main instanceof Class<?> type ? measurement.mainReturned(type.getName()) : null;
            return returned == null ? null : returned ? 0 : 1;
        } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
            // A JDK whose internals differ must still get its profile.
            return null;
        }
    }
}
