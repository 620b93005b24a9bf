package dev.pgo.collector.internal.counts;

/** The live native blocks by address. It is open addressing over one array, so that tracking allocates nothing. */
final class BlockTable {
    private static final int WIDTH = 3;
    private static final int BYTES = 1;
    private static final int ACCOUNT = 2;

    private long[] rows = new long[WIDTH * 64];
    private int size;

    /** Adds a block whose address is not 0 and not in the table. */
    void put(long address, long bytes, int account) {
        if (2 * size >= capacity()) {
            long[] old = rows;
            rows = new long[2 * old.length];
            for (int at = 0; at < old.length; at += WIDTH) {
                if (old[at] != 0) {
                    System.arraycopy(old, at, rows, WIDTH * rowFor(old[at]), WIDTH);
                }
            }
        }
        int at = WIDTH * rowFor(address);
        rows[at] = address;
        rows[at + BYTES] = bytes;
        rows[at + ACCOUNT] = account;
        size++;
    }

    /** Returns the row of a block, or -1. */
    int find(long address) {
        int row = rowFor(address);
        return rows[WIDTH * row] == 0 ? -1 : row;
    }

    long bytes(int row) {
        return rows[WIDTH * row + BYTES];
    }

    int account(int row) {
        return (int) rows[WIDTH * row + ACCOUNT];
    }

    /** Removes a row, and moves back the rows that had to pass it. */
    void remove(int row) {
        int mask = capacity() - 1;
        int hole = row;
        for (int next = (row + 1) & mask; rows[WIDTH * next] != 0; next = (next + 1) & mask) {
            if (((next - home(rows[WIDTH * next])) & mask) >= ((next - hole) & mask)) {
                System.arraycopy(rows, WIDTH * next, rows, WIDTH * hole, WIDTH);
                hole = next;
            }
        }
        rows[WIDTH * hole] = 0;
        size--;
    }

    private int rowFor(long address) {
        int row = home(address);
        while (rows[WIDTH * row] != 0 && rows[WIDTH * row] != address) {
            row = (row + 1) & (capacity() - 1);
        }
        return row;
    }

    private int home(long address) {
        return (int) ((address * 0x9E3779B97F4A7C15L) >>> 32) & (capacity() - 1);
    }

    private int capacity() {
        return rows.length / WIDTH;
    }
}
