package dev.pgo.collector.internal.runtime;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Finds a platform thread's copy of a shared {@link PgoSlot} quickly. The thread's id picks a table, and the slot's number
 * a place in it. One table for each thread stays in the processor's cache, where one for each method would not.
 *
 * <p>Each copy holds a key made of both, which {@link PgoSlot#enterShared} checks. So the tables need no lock, and any entry
 * may be dropped or overwritten: that costs only a slower search.
 */
final class PgoCache {
    static final int LANES = 1 << 14;
    static final int NUMBER_BITS = 30;
    static final int MOST_NUMBERS = (1 << NUMBER_BITS) - 1;

    static final long[] @Nullable [][] TABLES = new long[LANES][][];

    private static final long[] @Nullable [] EMPTY = new long[1][];
    private static final int SMALLEST = 64;
    private static final int LARGEST = 1 << 18;

    static {
        clear();
    }

    private PgoCache() {}

    /** Called by the thread whose copy it is. */
    static void put(long thread, int number, long[] counters) {
        counters[PgoSlot.HOLDER] = (thread << NUMBER_BITS) + number + 1;
        int lane = (int) thread & (LANES - 1);
        long[] @Nullable [] table = TABLES[lane];
        long[] other = table[number & (table.length - 1)];
        boolean collides = other != null && numberOf(other) != number && table.length < LARGEST;
        if ((table.length == 1 || collides) && !PgoHeap.isFull()) {
            table = grown(table);
            TABLES[lane] = table;
        }
        if (table.length > 1) {
            table[number & (table.length - 1)] = counters;
        }
    }

    /** Lets go of a dead thread's copies. */
    static void drop(long thread) {
        TABLES[(int) thread & (LANES - 1)] = EMPTY;
    }

    static void clear() {
        Arrays.fill(TABLES, EMPTY);
    }

    private static long[] @Nullable [] grown(long[] @Nullable [] table) {
        long askedAt = System.nanoTime();
        try {
            long[] @Nullable [] larger = new long[Math.max(SMALLEST, 2 * table.length)][];
            for (long[] counters : table) {
                if (counters != null) {
                    larger[numberOf(counters) & (larger.length - 1)] = counters;
                }
            }
            return larger;
        } catch (OutOfMemoryError e) {
            PgoHeap.refused(askedAt);
            return table;
        }
    }

    private static int numberOf(long[] counters) {
        return (int) (counters[PgoSlot.HOLDER] - 1) & MOST_NUMBERS;
    }
}
