package dev.pgo.collector.internal.runtime;

import dev.pgo.collector.internal.jdk.DontInline;
import dev.pgo.collector.internal.jdk.ForceInline;
import dev.pgo.collector.internal.jdk.Stable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One row of counters, kept once for each platform thread that uses it and once for each carrier of virtual threads.
 *
 * <p>A thread finds its copy in one of three ways, fastest first: it is the owner; its id picks a <em>lane</em> that
 * holds the copy; or it looks in its own table. A copy names its holder, so lanes need no lock. All other changes happen
 * under {@link PgoThreads#LOCK}.
 *
 * <p>A virtual thread can move to another carrier in mid-method. So a carrier's copy has two halves: one that only its
 * holder adds to, and one that any other adds to atomically.
 */
public final class PgoSlot {
    /** The counter of entries. No counter comes before it, to keep the row off the cache line of the object before. */
    public static final int ENTRIES = 6;

    /** Where a copy has the id, plus 1, of the platform thread that may add to it without atomics. */
    static final int HOLDER = ENTRIES - 1;

    /** Unused longs after each copy, to keep it off the cache line of the next object. */
    private static final int PADDING = 7;

    /** Lanes grow while threads collide in them, up to this many for each copy. */
    private static final int LANES_PER_COPY = 16;

    private static final long[] @Nullable [] NO_LANES = new long[1][];

    private static final int STEADY_ATTEMPTS = 16;

    private static int slots;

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

    private long[] @Nullable [] lanes = NO_LANES;
    private long[] @Nullable [] carriers = NO_LANES;
    private @Nullable PgoCopy copies;
    private int copyCount;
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
        boolean virtual = PgoHost.isVirtual();
        long holder = virtual ? PgoHost.carrierId() : thread;
        long[] @Nullable [] rows = virtual ? carriers : lanes;
        long[] counters = rows[(int) holder & (rows.length - 1)];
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
            shared = this;
        }
        boolean carried = PgoHost.isVirtual() || threadId == 0;
        long[] counters = carried ? ofCarrier() : ofThread(threadId);
        if (counters == null) {
            counters = firstEntry(carried, threadId);
        }
        PgoCounters.add(counters, ENTRIES, 1);
        return counters;
    }

    private long @Nullable [] ofThread(long threadId) {
        PgoThread thread = PgoThreads.find(threadId);
        PgoCopy copy = thread == null ? null : thread.find(this);
        if (copy == null) {
            return null;
        }
        long[] @Nullable [] rows = lanes;
        if (rows.length > 1 && rows[laneOf(threadId, rows)] == null) {
            rows[laneOf(threadId, rows)] = copy.counters;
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
        copy.counters[HOLDER] = thread.id + 1;
        synchronized (PgoThreads.LOCK) {
            long[] @Nullable [] rows = owner == 0 ? NO_LANES : lanesWithRoomFor(thread.id);
            thread.add(copy);
            copy.next = copies;
            if (copies != null) {
                copies.previous = copy;
            }
            copies = copy;
            copyCount++;
            if (owner == 0) {
                own = copy.counters;
                owner = thread.id + 1;
            } else {
                // The owner may have come since the last look, and this thread will not take the slow path again.
                shared = this;
                rows[laneOf(thread.id, rows)] = copy.counters;
                lanes = rows;
            }
        }
        thread.rememberName();
        return copy.counters;
    }

    /** New lanes start empty, and each thread takes its own again at its next entry. */
    private long[] @Nullable [] lanesWithRoomFor(long threadId) {
        if (lanes.length == 1) {
            return new long[PgoThreads.LANES][];
        }
        boolean grows = lanes[laneOf(threadId, lanes)] != null && lanes.length < LANES_PER_COPY * copyCount;
        return grows ? new long[2 * lanes.length][] : lanes;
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
        if (lanes[laneOf(copy.thread.id, lanes)] == copy.counters) {
            lanes[laneOf(copy.thread.id, lanes)] = null;
        }
        copyCount--;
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
