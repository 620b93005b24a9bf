package dev.pgo.collector.internal.runtime;

import org.jspecify.annotations.Nullable;

/**
 * What one thread has counted for one test: a row of counters for each method that it ran, laid out as in a {@link
 * PgoSlot}. Only that thread writes it. A frame keeps the row that it was given, so a sheet can still change after its
 * test has ended.
 */
public final class PgoSheet {
    /** Where a row has its method's id. */
    public static final int METHOD = 0;

    /** Whether the thread works for the test because the test started it, and not for the length of one task. */
    public final boolean inherited;

    /** Open addressing by method id, at most a quarter full. */
    long[] @Nullable [] table = new long[32][];

    volatile boolean closed;

    private final Thread thread = Thread.currentThread();

    /** A virtual thread's probes add to the second half of a row that no carrier holds. */
    private final boolean halves = PgoHost.isVirtual();

    /** In the order of their first entries. */
    private long[] @Nullable [] rows = new long[8][];

    private volatile int size;

    PgoSheet(boolean inherited) {
        this.inherited = inherited;
    }

    /** Returns whether nothing more will be counted on it. */
    public boolean isFinished() {
        return closed || !thread.isAlive();
    }

    /** Returns a copy of each row. */
    public long[][] read() {
        long[][] copies = new long[size][];
        for (int i = 0; i < copies.length; i++) {
            long[] row = rows[i];
            long[] copy = new long[halves ? row.length / 2 : row.length];
            System.arraycopy(row, 0, copy, 0, copy.length);
            for (int counter = PgoSlot.ENTRIES; halves && counter < copy.length; counter++) {
                copy[counter] += row[copy.length + counter];
            }
            copies[i] = copy;
        }
        return copies;
    }

    /** Adds rows that were {@linkplain #read read} to their methods' totals. */
    public static void addToTotals(long[][] rows) {
        for (long[] row : rows) {
            PgoCounters.slot((int) row[METHOD]).add(row);
        }
    }

    long[] row(int method) {
        long[] row = table[indexOf(table, method)];
        if (row == null) {
            row = new long[(halves ? 2 : 1) * PgoCounters.slot(method).size];
            row[METHOD] = method;
            int index = size;
            if (index == rows.length) {
                grow();
            }
            rows[index] = row;
            table[indexOf(table, method)] = row;
            size = index + 1;
        }
        return row;
    }

    private void grow() {
        long[] @Nullable [] more = new long[2 * rows.length][];
        long[] @Nullable [] larger = new long[2 * table.length][];
        for (int i = 0; i < size; i++) {
            more[i] = rows[i];
            larger[indexOf(larger, (int) rows[i][METHOD])] = rows[i];
        }
        rows = more;
        table = larger;
    }

    private static int indexOf(long[] @Nullable [] table, int method) {
        int mask = table.length - 1;
        int index = method & mask;
        for (long[] row = table[index]; row != null && row[METHOD] != method; row = table[index]) {
            index = (index + 1) & mask;
        }
        return index;
    }
}
