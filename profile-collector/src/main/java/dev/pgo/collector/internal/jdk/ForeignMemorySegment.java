package dev.pgo.collector.internal.jdk;

/** {@code java.lang.foreign.MemorySegment}, from Java 21. */
public interface ForeignMemorySegment {
    /** A segment's lifetime. */
    interface Scope {
        boolean isAlive();
    }

    long byteSize();

    Scope scope();
}
