package dev.pgo.collector.internal.runtime;

import dev.pgo.collector.internal.jdk.DontInline;
import dev.pgo.collector.internal.jdk.ForceInline;
import dev.pgo.collector.internal.jdk.Stable;
import org.jspecify.annotations.Nullable;

/**
 * Hands each method the current thread's counters. Every instrumented method starts with {@code counters = enter(id)}.
 *
 * <p>Where one thread alone has run a method, the JIT makes that a comparison and a constant address. That path calls
 * nothing, because every method inlined counts against the size that the JIT allows a compilation. Once threads
 * share the method, the JIT leaves that path out, since the processor could not predict which of the two a call takes.
 */
public final class PgoCounters {
    static final int PAGE_BITS = 12;
    static final int PAGE = 1 << PAGE_BITS;
    static final int IN_PAGE = PAGE - 1;

    @Stable
    private static final PgoSlot[][] METHODS = new PgoSlot[PAGE][];

    @Stable
    private static final boolean[] PHASE_BEGUN = new boolean[PAGE];

    private static int methods;

    private PgoCounters() {}

    /** Returns the id of a new method whose counters the slot holds. */
    public static synchronized int register(PgoSlot slot) {
        int page = methods >>> PAGE_BITS;
        if (METHODS[page] == null) {
            METHODS[page] = new PgoSlot[PAGE];
        }
        METHODS[page][methods & IN_PAGE] = slot;
        return methods++;
    }

    /**
     * Gives a method other counters, or none. The table is marked stable, so this is for a method whose probes are in no
     * compiled code: before its class is instrumented, or after it has been restored.
     */
    public static synchronized void replace(int method, @Nullable PgoSlot slot) {
        METHODS[method >>> PAGE_BITS][method & IN_PAGE] = slot == null ? PgoSlot.FREED : slot;
    }

    static PgoSlot slot(int method) {
        return METHODS[method >>> PAGE_BITS][method & IN_PAGE];
    }

    /** Counts an entry, and returns the current thread's counters. */
    @ForceInline
    // The owner has set its counters, and a second branch would get a profile of its own.
    @SuppressWarnings({"NullAway", "ShortCircuitBoolean"})
    public static long[] enter(int method) {
        PgoSlot slot = METHODS[method >>> PAGE_BITS][method & IN_PAGE];
        long thread = PgoHost.UNSAFE.getLong(Thread.currentThread(), PgoHost.THREAD_ID);
        if (slot.owner - 1 == thread & !PgoJit.knows(slot.shared)) {
            long[] counters = (long[]) slot.own;
            counters[PgoSlot.ENTRIES]++;
            return counters;
        }
        PgoJit.pruneUntilSet(slot.own, slot.shared);
        return slot.enterShared(thread);
    }

    /** Takes the place of {@link #enter} where tests are measured, and returns the counters of the thread and its test. */
    @ForceInline
    public static long[] enterForTest(int method) {
        PgoWork meter = PgoWork.current();
        long[] @Nullable [] table = meter.rows;
        long[] row = table[method & (table.length - 1)];
        if (row != null && row[PgoSheet.METHOD] == method) {
            row[PgoSlot.ENTRIES]++;
            return row;
        }
        return PgoTests.enterSlowly(meter, method);
    }

    /** Adds one. Probes call this only where there are virtual threads; elsewhere they add in line. */
    @ForceInline
    public static void count(long[] counters, int index) {
        add(counters, index, 1);
    }

    /** Comes before the entry probe of a method that starts a phase. */
    @ForceInline
    public static void phase(int phase) {
        if (!PHASE_BEGUN[phase]) {
            approach(phase);
        }
    }

    /** A virtual thread that is not on the carrier which holds its counters adds to their second half. */
    @ForceInline
    static void add(long[] counters, int index, long amount) {
        if (PgoHost.isVirtual() && counters[PgoSlot.HOLDER] - 1 != PgoHost.carrierId()) {
            PgoHost.addAtomically(counters, counters.length / 2 + index, amount);
        } else {
            counters[index] += amount;
        }
    }

    @DontInline
    private static void approach(int phase) {
        if (!PgoHost.isExcluded() && PgoHost.agent().phaseMethodEntered(phase)) {
            PHASE_BEGUN[phase] = true;
        }
    }
}
