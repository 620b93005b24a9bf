package dev.pgo.collector.internal.runtime;

import dev.pgo.collector.internal.jdk.DontInline;
import dev.pgo.collector.internal.jdk.ForceInline;
import dev.pgo.collector.internal.jdk.Stable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One row of counters, kept once for each platform thread that uses it and once for each carrier of virtual threads.
 *
 * <p>A thread finds its copy in one of three ways, fastest first: it is the owner; it holds one of the {@link
 * PgoThreads} lanes; or it looks in its own table. All but those reads happen under {@link PgoThreads#LOCK}.
 */
public final class PgoSlot {
    /** The counter of entries. Those before it are unused, to keep the row off the cache line of the object before. */
    public static final int ENTRIES = 6;

    /** Unused longs after each copy, for the same reason. */
    private static final int PADDING = 7;

    /** Unused references at each end of the lanes, which all threads read. */
    private static final int LANE_PADDING = 16;

    private static final int STEADY_ATTEMPTS = 16;

    private static int slots;

    /** Takes the counts that nobody will read. It is as long as the longest row. */
    private static volatile long[] discard = new long[64];

    /** Stands in for the slots that have been freed. */
    static final PgoSlot FREED = new PgoSlot(0);

    final int id;
    private final int size;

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

    @Stable
    private @Nullable Object lanes;

    private long @Nullable [][] carriers;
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
            if (copies == null && carriers == null) {
                return null;
            }
            long[] sum = retired == null ? new long[size] : retired.clone();
            for (PgoCopy copy = copies; copy != null; copy = copy.next) {
                if (!copy.thread.isExcluded()) {
                    addTo(sum, steady(copy.counters));
                }
            }
            for (int i = 0; carriers != null && i < carriers.length; i++) {
                if (carriers[i] != null) {
                    addTo(sum, steady(carriers[i]));
                }
            }
            return sum;
        }
    }

    /** Counts an entry by any thread. */
    @ForceInline
    void enter() {
        long thread = PgoHost.threadId();
        if (owner - 1 == thread && own != null) {
            ((long[]) own)[ENTRIES]++;
        } else {
            enterShared(thread);
        }
    }

    @ForceInline
    long[] enterShared(long thread) {
        int lane = PgoThreads.laneOf(thread);
        long[][] byLane = (long[][]) lanes;
        if (PgoThreads.holds(lane, thread) && byLane != null) {
            long[] counters = byLane[LANE_PADDING + lane];
            if (counters != null) {
                counters[ENTRIES]++;
                return counters;
            }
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
        if (carried) {
            PgoHost.addAtomically(counters, ENTRIES, 1);
        } else {
            counters[ENTRIES]++;
        }
        return counters;
    }

    private long @Nullable [] ofThread(long threadId) {
        PgoThread thread = PgoThreads.find(threadId);
        PgoCopy copy = thread == null ? null : thread.find(this);
        return copy == null ? null : copy.counters;
    }

    private long @Nullable [] ofCarrier() {
        if (PgoHost.isExcluded()) {
            return discard;
        }
        long[][] known = carriers;
        return known == null ? null : known[PgoThreads.laneOf(PgoHost.carrierId())];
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
        int lane = PgoThreads.laneOf(PgoHost.carrierId());
        synchronized (PgoThreads.LOCK) {
            if (carriers == null) {
                carriers = new long[PgoThreads.LANES][];
            }
            if (carriers[lane] == null) {
                carriers[lane] = new long[size + PADDING];
            }
            return carriers[lane];
        }
    }

    // Everything that can fail comes before the first change that others can see.
    private long[] join(PgoThread thread) {
        PgoCopy copy = new PgoCopy(this, thread, new long[size + PADDING]);
        synchronized (PgoThreads.LOCK) {
            if (owner != 0 && thread.lane >= 0 && lanes == null) {
                lanes = new long[PgoThreads.LANES + 2 * LANE_PADDING][];
            }
            thread.add(copy);
            copy.next = copies;
            if (copies != null) {
                copies.previous = copy;
            }
            copies = copy;
            if (owner == 0) {
                own = copy.counters;
                owner = thread.id + 1;
            } else if (thread.lane >= 0 && lanes != null) {
                // The owner may have come since the last look, and this thread will not take the slow path again.
                shared = this;
                ((long[][]) lanes)[LANE_PADDING + thread.lane] = copy.counters;
            }
        }
        thread.rememberName();
        return copy.counters;
    }

    /** Folds the copy of a dead thread into the total. The owner's stays, since compiled code refers to it. */
    @SuppressWarnings("ReferenceEquality")
    void retire(PgoCopy copy) {
        if (copy.counters == own) {
            return;
        }
        if (!copy.thread.isExcluded()) {
            if (retired == null) {
                retired = new long[size];
            }
            addTo(retired, copy.counters);
        }
        if (lanes != null && copy.thread.lane >= 0) {
            ((long[][]) lanes)[LANE_PADDING + copy.thread.lane] = null;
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

    private static void addTo(long[] sum, long[] counters) {
        for (int i = 0; i < sum.length; i++) {
            sum[i] += counters[i];
        }
    }
}
