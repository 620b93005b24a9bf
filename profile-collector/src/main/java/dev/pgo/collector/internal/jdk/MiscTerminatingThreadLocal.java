package dev.pgo.collector.internal.jdk;

import java.util.Collection;

/** {@code jdk.internal.misc.TerminatingThreadLocal} of Java 17. */
public final class MiscTerminatingThreadLocal {
    /** What the current thread goes through as it ends. */
    public static final ThreadLocal<Collection<Object>> REGISTRY = new ThreadLocal<>();

    private MiscTerminatingThreadLocal() {}
}
