package dev.pgo.collector.internal.runtime;

/**
 * Keeps the runtime from asking a full heap again and again. Each refusal costs the host several full collections, so
 * after one the runtime drops the counts that need memory, until there is more room or a long pause has passed.
 */
public final class PgoHeap {
    /** The pause is this many times as long as the refusal took, which bounds the share of the host's time. */
    private static final long PAUSE = 100;

    private static final long SHORTEST_PAUSE = 1_000_000_000L;
    private static final long ROOM = 1 << 20;
    private static final Runtime RUNTIME = Runtime.getRuntime();

    private static volatile boolean pausing;
    private static volatile boolean lostCounts;
    private static long retryAt;

    // The first call of a native method links it, which itself takes heap.
    private static long usedWhenFull = used();

    private PgoHeap() {}

    /** Returns whether to do without memory for now. The caller then drops a count. */
    public static boolean isFull() {
        if (!pausing) {
            return false;
        }
        if (System.nanoTime() - retryAt < 0 && used() > usedWhenFull - ROOM) {
            lostCounts = true;
            return true;
        }
        pausing = false;
        return false;
    }

    /** Records that memory which was asked for at the given {@link System#nanoTime} was refused. */
    public static void refused(long askedAt) {
        long now = System.nanoTime();
        long pause = PAUSE * (now - askedAt);
        retryAt = now + (pause < SHORTEST_PAUSE ? SHORTEST_PAUSE : pause);
        usedWhenFull = used();
        lostCounts = true;
        pausing = true;
    }

    /** Returns whether some counts were dropped because the heap was full. */
    public static boolean lostCounts() {
        return lostCounts;
    }

    static void forget() {
        lostCounts = false;
    }

    private static long used() {
        return RUNTIME.totalMemory() - RUNTIME.freeMemory();
    }
}
