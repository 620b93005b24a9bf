package dev.pgo.collector.internal.runtime;

import org.jspecify.annotations.Nullable;

/**
 * The platform threads that have run instrumented code. Each new one clears dead ones away, so memory follows the live
 * threads.
 */
final class PgoThreads {
    static final Object LOCK = new Object();

    /** How many lanes a slot has for carriers. */
    static final int LANES = 64;

    private static final int BUCKETS = 1024;
    private static final int FEWEST_TO_SWEEP = 8;

    /** By lane: the one carrier that may hold its copies. */
    private static final @Nullable Thread[] CARRIERS = new Thread[LANES];

    private static final @Nullable PgoThread[] BY_ID = new PgoThread[BUCKETS];

    private static int known;
    private static int sweepAt = FEWEST_TO_SWEEP;

    private PgoThreads() {}

    /** Gives the current carrier its lane, unless another live one has it, and returns whether it has it now. */
    @SuppressWarnings("ReferenceEquality")
    static boolean claimLaneForCarrier() {
        Thread holder = CARRIERS[carrierLane()];
        if (holder == null || (holder != PgoHost.carrier() && !holder.isAlive())) {
            // Waiting for the lock can move a virtual thread to another carrier.
            synchronized (LOCK) {
                if (CARRIERS[carrierLane()] == holder) {
                    CARRIERS[carrierLane()] = PgoHost.carrier();
                }
            }
        }
        return CARRIERS[carrierLane()] == PgoHost.carrier();
    }

    private static int carrierLane() {
        return (int) PgoHost.carrierId() & (LANES - 1);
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
            PgoThread thread = new PgoThread(id);
            int bucket = bucketOf(id);
            thread.nextInBucket = BY_ID[bucket];
            BY_ID[bucket] = thread;
            known++;
            return thread;
        }
    }

    /** Drops every thread's counters. */
    static void forget() {
        synchronized (LOCK) {
            PgoCache.clear();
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
