package dev.pgo.interop.internal.llvm;

/**
 * Puts many names nearly in order. C++ names share long prefixes, which a sort by comparison would fetch and compare some
 * twenty times each. This radix sort fetches eight characters at a time, and passes over those that all of a group share.
 */
final class NameOrder {
    private static final int DEEPEST = 1024;
    private static final int FEW = 48;

    private final BinaryFile file;
    private final int[] order;
    private final long[] keys;
    private final int[] movedOrder;
    private final long[] movedKeys;

    private NameOrder(BinaryFile file, int[] order) {
        this.file = file;
        this.order = order;
        keys = new long[order.length];
        movedOrder = new int[order.length];
        movedKeys = new long[order.length];
    }

    /** Sorts some of a file's records by their names. Those that are equal, very long or not ASCII may stay out of order. */
    static void sort(BinaryFile file, int[] records) {
        new NameOrder(file, records).sortFrom(0, 0, records.length);
    }

    /** Sorts a range whose names agree before a character. */
    private void sortFrom(int character, int from, int to) {
        if (to - from < 2 || character >= DEEPEST) {
            return;
        }
        for (int i = from; i < to; i++) {
            keys[i] = file.eightCharacters(order[i], character);
        }
        sortByKey(from, to);
        for (int start = from, end = from; start < to; start = end) {
            long key = keys[start];
            while (end < to && keys[end] == key) {
                end++;
            }
            if ((key & 0xff) != 0) {
                sortFrom(character + Long.BYTES, start, end);
            }
        }
    }

    private void sortByKey(int from, int to) {
        if (to - from <= FEW) {
            insert(from, to);
            return;
        }
        long differing = 0;
        for (int i = from; i < to; i++) {
            differing |= keys[i] ^ keys[from];
        }
        if (differing == 0) {
            return;
        }
        int shift = (Long.SIZE - 1 - Long.numberOfLeadingZeros(differing)) & -Byte.SIZE;
        int[] next = new int[257];
        for (int i = from; i < to; i++) {
            next[(int) ((keys[i] >>> shift) & 0xff) + 1]++;
        }
        for (int digit = 1; digit < next.length; digit++) {
            next[digit] += next[digit - 1];
        }
        for (int i = from; i < to; i++) {
            int at = next[(int) ((keys[i] >>> shift) & 0xff)]++;
            movedKeys[at] = keys[i];
            movedOrder[at] = order[i];
        }
        System.arraycopy(movedKeys, 0, keys, from, to - from);
        System.arraycopy(movedOrder, 0, order, from, to - from);
        for (int digit = 0, start = 0; start < to - from; start = next[digit++]) {
            sortByKey(from + start, from + next[digit]);
        }
    }

    private void insert(int from, int to) {
        for (int i = from + 1; i < to; i++) {
            long key = keys[i];
            int record = order[i];
            int at = i;
            for (; at > from && keys[at - 1] > key; at--) {
                keys[at] = keys[at - 1];
                order[at] = order[at - 1];
            }
            keys[at] = key;
            order[at] = record;
        }
    }
}
