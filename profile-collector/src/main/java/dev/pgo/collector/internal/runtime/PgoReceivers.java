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
 * among their method's. Later types, and nulls, go to a {@link PgoSite}. Code that is optimised after that counts all but
 * rank 0 there, which spares it branches that cannot be predicted.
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
            countUnranked(null, 0, site, counters, counter);
            return;
        }
        Object[] types = TYPES[site >>> PAGE_BITS];
        int at = RANKS * (site & IN_PAGE);
        Class<?> type = receiver.getClass();
        Object first = types[at];
        if (type == first || (first instanceof String && first == PgoHost.cachedName(type))) {
            return;
        }
        PgoSite table = SITES[site >>> PAGE_BITS][site & IN_PAGE];
        if (PgoJit.knows(table)) {
            // No profile reaches this arm, so a branch in it would be compiled as a deoptimisation.
            countIn(table, type, PgoHost.classWord(receiver), site, counters, counter);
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
        PgoJit.pruneUntilSet(first, table);
        countUnranked(type, PgoHost.classWord(receiver), site, counters, counter);
    }

    @DontInline
    private static void countUnranked(@Nullable Class<?> type, int word, int id, long[] counters, int counter) {
        PgoJit.rearm();
        PgoSite site = unranked(id);
        if (site == null || type == null) {
            countSlowly(type, word, id, counters, counter);
        } else {
            countIn(site, type, word, id, counters, counter);
        }
    }

    @ForceInline
    private static void countIn(PgoSite site, Class<?> type, int word, int id, long[] counters, int counter) {
        if (!site.countQuickly(type, word)) {
            countSlowly(type, word, id, counters, counter);
        }
    }

    @DontInline
    private static void countSlowly(@Nullable Class<?> type, int word, int id, long[] counters, int counter) {
        PgoSite site = unranked(id);
        int number = site == null ? PgoSite.UNKNOWN : type == null ? PgoSite.NULLS : site.find(type);
        if (number == PgoSite.UNKNOWN) {
            number = meet(type, word, id, counters, counter);
            site = unranked(id);
        }
        if (site != null && number != PgoSite.UNKNOWN) {
            site.count(number);
        }
    }

    /** Returns the number of a type that is new to a site's table, or none if it has been counted by its rank. */
    @DontInline
    private static int meet(@Nullable Class<?> type, int word, int id, long[] counters, int counter) {
        // A mocking library can hook the JDK methods that naming calls, and so come back here.
        if (Thread.holdsLock(NAMING) || !PgoHost.isMeasuring() || PgoHeap.isFull()) {
            return PgoSite.UNKNOWN;
        }
        synchronized (NAMING) {
            long askedAt = System.nanoTime();
            try {
                int rank = type == null ? RANKS : rank(type, id);
                PgoSite site = unranked(id);
                if (rank == 0 || (rank < RANKS && site == null)) {
                    if (rank > 0) {
                        PgoCounters.add(counters, counter + rank - 1, 1);
                    }
                    return PgoSite.UNKNOWN;
                }
                if (site == null) {
                    site = new PgoSite();
                    SITES[id >>> PAGE_BITS][id & IN_PAGE] = site;
                }
                return type == null
                        ? PgoSite.NULLS
                        : site.add(type, word, PgoHost.agent().nameOf(type), rank < RANKS);
            } catch (OutOfMemoryError e) {
                PgoHeap.refused(askedAt);
                return PgoSite.UNKNOWN;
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
