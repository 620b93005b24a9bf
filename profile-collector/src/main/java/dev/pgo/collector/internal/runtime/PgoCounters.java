package dev.pgo.collector.internal.runtime;

import dev.pgo.collector.internal.jdk.DontInline;
import dev.pgo.collector.internal.jdk.ForceInline;
import dev.pgo.collector.internal.jdk.Stable;

/**
 * Hands each method the current thread's counters. Every instrumented method starts with
 *
 * <pre>long[] counters = owns(id) ? enterOwn(id) : enterShared(id);</pre>
 *
 * <p>That branch is in the method and not here, so that the JIT profiles it method by method: where one thread alone
 * has run a method, the counters' address is a constant and the other side is never compiled.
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

    /** Returns whether the current thread was the first to run the method. */
    @ForceInline
    public static boolean owns(int method) {
        return METHODS[method >>> PAGE_BITS][method & IN_PAGE].isOwner();
    }

    /** Counts an entry by the owner, and returns its counters. */
    @ForceInline
    public static long[] enterOwn(int method) {
        return METHODS[method >>> PAGE_BITS][method & IN_PAGE].enterOwn();
    }

    /** Counts an entry by any other thread, and returns its counters. */
    @ForceInline
    public static long[] enterShared(int method) {
        return METHODS[method >>> PAGE_BITS][method & IN_PAGE].enterShared();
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

    /** A virtual thread can move to another carrier in mid-method, so its counters are shared. */
    @ForceInline
    static void add(long[] counters, int index, long amount) {
        if (PgoHost.isVirtual()) {
            PgoHost.addAtomically(counters, index, amount);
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
