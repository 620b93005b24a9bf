package dev.pgo.collector.internal.runtime;

import dev.pgo.collector.internal.jdk.ForceInline;
import org.jspecify.annotations.Nullable;

/**
 * The platform threads that have run instrumented code. Each new one clears dead ones away, so memory follows the live
 * threads.
 *
 * <p>A thread's lane is the low bits of its id. While it holds that lane, it finds its counters in a slot by index.
 */
final class PgoThreads {
    static final Object LOCK = new Object();
    static final int LANES = 64;

    private static final int BUCKETS = 1024;
    private static final int FEWEST_TO_SWEEP = 8;

    /** The id of each lane's holder, plus 1. */
    private static final long[] HOLDERS = new long[LANES];

    private static final @Nullable PgoThread[] BY_ID = new PgoThread[BUCKETS];

    private static int known;
    private static int sweepAt = FEWEST_TO_SWEEP;

    private PgoThreads() {}

    @ForceInline
    static int laneOf(long threadId) {
        return (int) threadId & (LANES - 1);
    }

    @ForceInline
    static boolean holds(int lane, long threadId) {
        return HOLDERS[lane] == threadId + 1;
    }

    /** A removed thread keeps its link, so a live thread always finds itself without the lock. */
    static PgoThread current(long id) {
        PgoThread thread = find(id);
        return thread != null ? thread : register(id);
    }

    static @Nullable PgoThread find(long id) {
        PgoThread thread = BY_ID[bucketOf(id)];
        while (thread != null && thread.id != id) {
            thread = thread.nextInBucket;
        }
        return thread;
    }

    private static PgoThread register(long id) {
        synchronized (LOCK) {
            // Without the lock, the search may have met a neighbour that was only half published.
            PgoThread found = find(id);
            if (found != null) {
                return found;
            }
            if (known >= sweepAt) {
                for (int bucket = 0; bucket < BUCKETS; bucket++) {
                    sweep(bucket);
                }
                sweepAt = known + Math.max(FEWEST_TO_SWEEP, known / 4);
            }
            int lane = laneOf(id);
            if (HOLDERS[lane] != 0) {
                sweep(bucketOf(HOLDERS[lane] - 1));
            }
            PgoThread thread = new PgoThread(id, HOLDERS[lane] == 0 ? lane : -1);
            int bucket = bucketOf(id);
            thread.nextInBucket = BY_ID[bucket];
            BY_ID[bucket] = thread;
            known++;
            if (thread.lane >= 0) {
                HOLDERS[lane] = id + 1;
            }
            return thread;
        }
    }

    /** Drops every thread's counters. */
    static void forget() {
        synchronized (LOCK) {
            for (PgoThread first : BY_ID) {
                for (PgoThread thread = first; thread != null; thread = thread.nextInBucket) {
                    thread.forget();
                }
            }
        }
    }

    private static void sweep(int bucket) {
        PgoThread previous = null;
        for (PgoThread thread = BY_ID[bucket]; thread != null; thread = thread.nextInBucket) {
            if (!thread.isDead()) {
                previous = thread;
                continue;
            }
            thread.retire();
            if (thread.lane >= 0) {
                HOLDERS[thread.lane] = 0;
            }
            if (previous == null) {
                BY_ID[bucket] = thread.nextInBucket;
            } else {
                previous.nextInBucket = thread.nextInBucket;
            }
            known--;
        }
    }

    private static int bucketOf(long id) {
        return (int) id & (BUCKETS - 1);
    }
}
