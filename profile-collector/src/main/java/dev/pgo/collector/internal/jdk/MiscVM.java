package dev.pgo.collector.internal.jdk;

/** {@code jdk.internal.misc.VM}. */
public final class MiscVM {
    private MiscVM() {}

    public static native String[] getRuntimeArguments();
}
