package dev.pgo.collector.internal.runtime;

import org.jspecify.annotations.Nullable;

/** Hears what a test framework reports, on the host's threads. It must not throw. */
public interface PgoTestListener {
    /** Takes an event, by the number that the agent gave it, and the framework's own objects that describe it. */
    void on(int event, @Nullable Object subject, @Nullable Object detail, @Nullable Object more);
}
