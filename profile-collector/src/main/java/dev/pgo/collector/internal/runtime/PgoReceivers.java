package dev.pgo.collector.internal.runtime;

import static dev.pgo.collector.internal.runtime.PgoCounters.IN_PAGE;
import static dev.pgo.collector.internal.runtime.PgoCounters.PAGE;
import static dev.pgo.collector.internal.runtime.PgoCounters.PAGE_BITS;

import dev.pgo.collector.internal.jdk.DontInline;
import dev.pgo.collector.internal.jdk.ForceInline;
import dev.pgo.collector.internal.jdk.LangClass;
import dev.pgo.collector.internal.jdk.Stable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Counts receiver types. A site ranks its first few types in the order that it meets them, and optimised code compares
 * with just those that the site had met when it was compiled.
 *
 * <p>Rank 0 costs no store: its count is the number of calls less the counts of all others. The next ranks have counters
 * among their method's. Later types, and nulls, go to a {@link PgoSite}.
 */
public final class PgoReceivers {
    /** How many types a site ranks. */
    public static final int RANKS = 4;

    /** By site and rank: the class or, if that could be unloaded, the interned name that the class has cached. */
    @Stable
    private static final Object[][] TYPES = new Object[PAGE][];

    /** Likewise, the names that the profile gives them. */
    private static final String[][] NAMES = new String[PAGE][];

    @Stable
    private static final PgoSite[][] SITES = new PgoSite[PAGE][];

    private static final Object NAMING = new Object();
    private static final ClassLoader SYSTEM_LOADER = ClassLoader.getSystemClassLoader();

    private static int sites;

    private PgoReceivers() {}

    /** Returns the first of a number of new site ids. */
    public static synchronized int reserve(int count) {
        int first = sites;
        for (int page = first >>> PAGE_BITS; page <= (first + count) >>> PAGE_BITS; page++) {
            if (SITES[page] == null) {
                TYPES[page] = new Object[RANKS * PAGE];
                NAMES[page] = new String[RANKS * PAGE];
                SITES[page] = new PgoSite[PAGE];
            }
        }
        sites += count;
        return first;
    }

    /** Returns the name of a site's type of some rank, or null if it has not met that many. */
    public static @Nullable String name(int site, int rank) {
        return NAMES[site >>> PAGE_BITS][RANKS * (site & IN_PAGE) + rank];
    }

    /** Returns what else a site has seen, or null if nothing. */
    public static @Nullable PgoSite unranked(int site) {
        return SITES[site >>> PAGE_BITS][site & IN_PAGE];
    }

    /** Forgets what some sites have seen, under the terms of {@link PgoCounters#replace}. */
    @SuppressWarnings("NullAway") // The tables are sparse.
    public static void clear(int first, int count) {
        synchronized (NAMING) {
            for (int site = first; site < first + count; site++) {
                int at = RANKS * (site & IN_PAGE);
                Arrays.fill(TYPES[site >>> PAGE_BITS], at, at + RANKS, null);
                Arrays.fill(NAMES[site >>> PAGE_BITS], at, at + RANKS, null);
                SITES[site >>> PAGE_BITS][site & IN_PAGE] = null;
            }
        }
    }

    /**
     * Comes before a virtual or interface call. The receiver goes no further, so escape analysis still works. It is
     * unrolled by hand because the JIT must fold each rank as it reads the bytecode.
     *
     * @param counter that of rank 1, which those of the next ranks follow
     */
    @ForceInline
    @SuppressWarnings("ReferenceEquality")
    public static void see(@Nullable Object receiver, int site, long[] counters, int counter) {
        if (receiver == null) {
            countUnranked(null, site, counters, counter);
            return;
        }
        Object[] types = TYPES[site >>> PAGE_BITS];
        int at = RANKS * (site & IN_PAGE);
        Class<?> type = receiver.getClass();
        Object first = types[at];
        if (type == first || (first instanceof String && first == PgoHost.cachedName(type))) {
            return;
        }
        Object next = types[at + 1];
        PgoJit.pruneUntilSet(first, next);
        if (type == next || (next instanceof String && next == PgoHost.cachedName(type))) {
            PgoCounters.add(counters, counter, 1);
            return;
        }
        next = types[at + 2];
        PgoJit.pruneUntilSet(first, next);
        if (type == next || (next instanceof String && next == PgoHost.cachedName(type))) {
            PgoCounters.add(counters, counter + 1, 1);
            return;
        }
        next = types[at + 3];
        PgoJit.pruneUntilSet(first, next);
        if (type == next || (next instanceof String && next == PgoHost.cachedName(type))) {
            PgoCounters.add(counters, counter + 2, 1);
            return;
        }
        PgoJit.pruneUntilSet(first, SITES[site >>> PAGE_BITS][site & IN_PAGE]);
        countUnranked(type, site, counters, counter);
    }

    @DontInline
    private static void countUnranked(@Nullable Class<?> type, int id, long[] counters, int counter) {
        PgoJit.rearm();
        PgoSite site = unranked(id);
        // The first request for a class's name allocates, so that is left to meet().
        boolean isNew = type != null && PgoHost.cachedName(type) == null;
        PgoSlot slot = site == null || isNew ? null : site.find(type);
        if (slot == null) {
            slot = meet(type, id, counters, counter);
        }
        if (slot != null) {
            slot.enter();
        }
    }

    /** Returns the slot of a type that is new to a site, or null if the type has a rank and has been counted. */
    @DontInline
    private static @Nullable PgoSlot meet(@Nullable Class<?> type, int id, long[] counters, int counter) {
        // A mocking library can hook the JDK methods that naming calls, and so come back here.
        if (Thread.holdsLock(NAMING) || !PgoHost.isMeasuring() || PgoHeap.isFull()) {
            return null;
        }
        synchronized (NAMING) {
            long askedAt = System.nanoTime();
            try {
                int rank = type == null ? RANKS : rank(type, id);
                if (rank < RANKS) {
                    if (rank > 0) {
                        PgoCounters.add(counters, counter + rank - 1, 1);
                    }
                    return null;
                }
                PgoSite site = unranked(id);
                if (site == null) {
                    site = new PgoSite();
                    SITES[id >>> PAGE_BITS][id & IN_PAGE] = site;
                }
                return type == null
                        ? site.addNulls()
                        : site.add(type, PgoHost.agent().nameOf(type));
            } catch (OutOfMemoryError e) {
                PgoHeap.refused(askedAt);
                return null;
            }
        }
    }

    /** Returns a type's rank, which it gives if one is free, or else {@link #RANKS}. */
    @SuppressWarnings("ReferenceEquality")
    private static int rank(Class<?> type, int site) {
        Object[] types = TYPES[site >>> PAGE_BITS];
        for (int rank = 0; rank < RANKS; rank++) {
            int at = RANKS * (site & IN_PAGE) + rank;
            if (types[at] == null) {
                Object known = isPermanent(type) ? type : type.getName();
                NAMES[site >>> PAGE_BITS][at] = PgoHost.agent().nameOf(type);
                types[at] = known;
                return rank;
            }
            if (types[at] == type || types[at] == type.getName()) {
                return rank;
            }
        }
        return RANKS;
    }

    private static boolean isPermanent(Class<?> type) {
        ClassLoader loader = ((LangClass) (Object) type).getClassLoader0();
        return (loader == null || loader == SYSTEM_LOADER)
                && (!type.isHidden() || type.getName().contains("$$Lambda"));
    }
}
