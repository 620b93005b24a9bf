package dev.pgo.collector.internal.jdk;

import org.jspecify.annotations.Nullable;

/** {@code jdk.internal.misc.VM}. */
public final class MiscVM {
    private MiscVM() {}

    /** Returns null if the JVM was started with no options. */
    public static native String @Nullable [] getRuntimeArguments();
}
