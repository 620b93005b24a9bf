package dev.pgo.collector.internal.jdk;

/** The members that {@link Thread} gained in Java 19. */
public final class LangThread {
    private LangThread() {}

    public static native LangThread currentThread();

    public static native LangThread currentCarrierThread();

    public native boolean isVirtual();
}
