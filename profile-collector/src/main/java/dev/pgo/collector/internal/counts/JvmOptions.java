package dev.pgo.collector.internal.counts;

import dev.pgo.collector.internal.jdk.MiscVM;
import org.jspecify.annotations.Nullable;

/** The options that this JVM was started with. */
public final class JvmOptions {
    private JvmOptions() {}

    /** Returns the rest of the last option that starts so, or null if there is none. */
    public static @Nullable String valueOf(String start) {
        String[] options = MiscVM.getRuntimeArguments();
        String value = null;
        for (String option : options == null ? new String[0] : options) {
            if (option.startsWith(start)) {
                value = option.substring(start.length());
            }
        }
        return value;
    }

    /** Reads a size that the JVM has accepted, such as {@code 64m}. */
    public static double bytes(String size) {
        int unit = 1 + "kmgt".indexOf(Character.toLowerCase(size.charAt(size.length() - 1)));
        return Long.decode(size.substring(0, size.length() - (unit > 0 ? 1 : 0))) * Math.pow(1024, unit);
    }
}
