package dev.pgo.collector.internal.runtime;

/** What the runtime asks of the agent, whose classes it cannot see. All of it runs on the host's threads. */
public interface PgoAgent {
    /** Returns the name that a profile gives to a receiver's type. */
    String nameOf(Class<?> type);

    /** Returns whether the work of a thread with this name is left out. */
    boolean excludes(String threadName);

    /** Reports an entry of a method that starts a phase, and returns whether the phase has now begun. */
    boolean phaseMethodEntered(int phase);

    /** Returns the bytes that one instance takes. */
    long instanceSize(Class<?> type);

    /** Reports a block from {@code Unsafe}. */
    void blockAllocated(long address, long bytes, int site);

    /** Reports a block that is about to go back to {@code Unsafe}. */
    void blockFreed(long address);

    /** Reports a direct buffer. */
    void bufferAllocated(long bytes, int site);

    /** Reports a segment from a {@code SegmentAllocator}, which may or may not be an arena. */
    void segmentAllocated(Object segment, Object allocator, int site);
}
