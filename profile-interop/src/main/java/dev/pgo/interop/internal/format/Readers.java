package dev.pgo.interop.internal.format;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/** The readers that remember shapes from file to file, so that the profiles of one build share them. */
public final class Readers {
    private final Map<Class<?>, Object> readers = new HashMap<>();

    /** Returns the one reader of a class, which is made when it is first asked for. Threads share it. */
    public synchronized <T> T shared(Class<T> type, Supplier<T> maker) {
        return type.cast(readers.computeIfAbsent(type, unused -> maker.get()));
    }
}
