package dev.pgo.collector.internal.jdk;

/** {@code java.lang.Shutdown}, whose ten slots run in order. The application's hooks all run within slot 1. */
public final class LangShutdown {
    private LangShutdown() {}

    public static native void add(int slot, boolean duringShutdown, Runnable hook);
}
