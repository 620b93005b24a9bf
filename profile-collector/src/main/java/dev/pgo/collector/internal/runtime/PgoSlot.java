package dev.pgo.collector.internal.runtime;

import dev.pgo.collector.internal.jdk.DontInline;
import dev.pgo.collector.internal.jdk.ForceInline;
import dev.pgo.collector.internal.jdk.Stable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One row of counters, kept once for each platform thread that uses it and once for each carrier of virtual threads.
 *
 * <p>A platform thread finds its copy in one of three ways, fastest first: it is the owner, which is the first thread that
 * came; the copy is in {@link PgoCache}; or it searches its {@link PgoThread}. Copies are added and removed under {@link
 * PgoThreads#LOCK}.
 *
 * <p>A virtual thread can move to another carrier in mid-method. So a carrier's copy has two halves: one that only its
 * holder adds to, and one that any other adds to atomically.
 */
public final class PgoSlot {
    /** The counter of entries. It shares a cache line with the row's length and holder, which every entry reads. */
    public static final int ENTRIES = 2;

    /** Where a copy says who may add to it without atomics: a carrier's id plus 1, or a key of {@link PgoCache}. */
    static final int HOLDER = ENTRIES - 1;

    /** Unused longs after each copy, to keep it off the cache line of the next object. */
    private static final int PADDING = 7;

    private static final long[] @Nullable [] NO_LANES = new long[1][];

    private static final int STEADY_ATTEMPTS = 16;

    private static int slots;
    private static int sharedSlots;

    /** Takes the counts that nobody will read. It is as long as the longest row. */
    private static volatile long[] discard = new long[64];

    /** Stands in for the slots that have been freed. */
    static final PgoSlot FREED = new PgoSlot(0);

    final int id;
    final int size;

    // The owner's thread id plus 1. The arrays are typed Object because @Stable would freeze their elements too.
    @Stable
    long owner;

    @Stable
    @Nullable
    Object own;

    /** Set once a thread other than the owner has come. */
    @Stable
    @Nullable
    Object shared;

    /** Numbers the shared slots from 1, so that those which run together are neighbours in {@link PgoCache}. */
    @Stable
    private int number;

    private long[] @Nullable [] carriers = NO_LANES;
    private @Nullable PgoCopy copies;
    private long @Nullable [] retired;

    /** Makes a row of counters. It takes no memory for them until a thread enters it. */
    public PgoSlot(int size) {
        this.size = size;
        this.id = admit(size);
    }

    private static int admit(int size) {
        synchronized (PgoThreads.LOCK) {
            if (discard.length < size) {
                discard = new long[2 * size];
            }
            return slots++;
        }
    }

    /** Returns the sums over all threads that are not excluded, or null if no thread has entered. */
    public long @Nullable [] sum() {
        synchronized (PgoThreads.LOCK) {
            if (copies == null && carriers.length == 1 && retired == null) {
                return null;
            }
            long[] sum = retired == null ? new long[size] : retired.clone();
            for (PgoCopy copy = copies; copy != null; copy = copy.next) {
                if (!copy.thread.isExcluded()) {
                    addTo(sum, steady(copy.counters), 0);
                }
            }
            for (long[] counters : carriers) {
                if (counters != null) {
                    long[] halves = steady(counters);
                    addTo(sum, halves, 0);
                    addTo(sum, halves, halves.length / 2);
                }
            }
            return sum;
        }
    }

    /** Adds a row that was counted elsewhere. */
    void add(long[] row) {
        synchronized (PgoThreads.LOCK) {
            if (retired == null) {
                retired = new long[size];
            }
            addTo(retired, row, 0);
        }
    }

    /** Returns the current thread's counters, for a row that is not a method's. It may or may not count an entry. */
    @ForceInline
    long[] enter() {
        long thread = PgoHost.threadId();
        if (owner - 1 == thread && own != null) {
            return (long[]) own;
        }
        PgoJit.pruneUntilSet(own, shared);
        return enterShared(thread);
    }

    @ForceInline
    long[] enterShared(long thread) {
        // Written out, since each call that is inlined counts against the JIT's limits.
        boolean virtual = PgoHost.isVirtual();
        long holder = virtual ? PgoHost.carrierId() : (thread << PgoCache.NUMBER_BITS) + number;
        long[] @Nullable [] rows = virtual ? carriers : PgoCache.TABLES[(int) thread & (PgoCache.LANES - 1)];
        long[] counters = rows[(virtual ? (int) holder : number) & (rows.length - 1)];
        if (counters != null && counters[HOLDER] - 1 == holder) {
            counters[ENTRIES]++;
            return counters;
        }
        return enterSlowly(thread);
    }

    @DontInline
    private long[] enterSlowly(long threadId) {
        PgoJit.rearm();
        if (owner != 0 && shared == null) {
            share();
        }
        boolean carried = PgoHost.isVirtual() || threadId == 0;
        long[] counters = carried ? ofCarrier() : ofThread(threadId);
        if (counters == null) {
            counters = firstEntry(carried, threadId);
        }
        PgoCounters.add(counters, ENTRIES, 1);
        return counters;
    }

    private void share() {
        synchronized (PgoThreads.LOCK) {
            if (number == 0 && sharedSlots < PgoCache.MOST_NUMBERS) {
                number = ++sharedSlots;
            }
            shared = this;
        }
    }

    private long @Nullable [] ofThread(long threadId) {
        PgoThread thread = PgoThreads.find(threadId);
        PgoCopy copy = thread == null ? null : thread.find(this);
        if (copy == null) {
            return null;
        }
        if (number != 0) {
            PgoCache.put(threadId, number, copy.counters);
        }
        return copy.counters;
    }

    /** Where threads are excluded by name, no carrier holds a copy, so that each entry comes here to be judged. */
    private long @Nullable [] ofCarrier() {
        if (PgoHost.isExcluded()) {
            return discard;
        }
        boolean holds = PgoHost.isVirtual() && !PgoHost.excludesThreads() && PgoThreads.claimLaneForCarrier();
        long[] @Nullable [] rows = carriers;
        long[] counters = rows[laneOf(PgoHost.carrierId(), rows)];
        if (counters != null && holds) {
            counters[HOLDER] = PgoHost.carrierId() + 1;
        }
        return counters;
    }

    @SuppressWarnings("ReferenceEquality")
    private long[] firstEntry(boolean carried, long threadId) {
        if (this == FREED || PgoHeap.isFull()) {
            return discard;
        }
        long askedAt = System.nanoTime();
        try {
            if (carried) {
                return joinCarrier();
            }
            PgoThread thread = PgoThreads.current(threadId);
            PgoCopy copy = thread.find(this);
            return copy == null ? join(thread) : copy.counters;
        } catch (OutOfMemoryError e) {
            PgoHeap.refused(askedAt);
            return discard;
        }
    }

    private long[] joinCarrier() {
        synchronized (PgoThreads.LOCK) {
            if (carriers.length == 1) {
                carriers = new long[PgoThreads.LANES][];
            }
            int lane = laneOf(PgoHost.carrierId(), carriers);
            long[] counters = carriers[lane];
            if (counters == null) {
                counters = new long[2 * (size + PADDING)];
                carriers[lane] = counters;
            }
            return counters;
        }
    }

    // Everything that can fail comes before the first change that others can see.
    private long[] join(PgoThread thread) {
        PgoCopy copy = new PgoCopy(this, thread, new long[size + PADDING]);
        synchronized (PgoThreads.LOCK) {
            thread.add(copy);
            copy.next = copies;
            if (copies != null) {
                copies.previous = copy;
            }
            copies = copy;
            if (owner == 0) {
                own = copy.counters;
                owner = thread.id + 1;
            }
        }
        thread.rememberName();
        return copy.counters;
    }

    private static int laneOf(long threadId, long[] @Nullable [] rows) {
        return (int) threadId & (rows.length - 1);
    }

    /** Folds the copy of a dead thread into the total. The owner's stays, since compiled code refers to it. */
    @SuppressWarnings("ReferenceEquality")
    void retire(PgoCopy copy) {
        if (copy.counters == own) {
            return;
        }
        if (!copy.thread.isExcluded()) {
            add(copy.counters);
        }
        if (copy.next != null) {
            copy.next.previous = copy.previous;
        }
        if (copy.previous == null) {
            copies = copy.next;
        } else {
            copy.previous.next = copy.next;
        }
    }

    /** Copies counters that their thread may be writing, until two copies agree. */
    private static long[] steady(long[] counters) {
        long[] copy = counters.clone();
        for (int i = 0; i < STEADY_ATTEMPTS && !Arrays.equals(copy, counters); i++) {
            System.arraycopy(counters, 0, copy, 0, copy.length);
        }
        return copy;
    }

    private static void addTo(long[] sum, long[] counters, int from) {
        for (int i = ENTRIES; i < sum.length; i++) {
            sum[i] += counters[from + i];
        }
    }
}
