package dev.pgo.interop.internal.llvm;

/**
 * Puts many names nearly in order. C++ names share long prefixes, which a sort by comparison would fetch and compare some
 * twenty times each. This one reads each character once, and sorts numbers.
 */
final class NameOrder {
    private static final int DEEPEST = 4096;

    private final BinaryFile file;
    private final int[] order;
    private final long[] keys;

    private NameOrder(BinaryFile file, int[] order) {
        this.file = file;
        this.order = order;
        keys = new long[order.length];
    }

    /** Sorts some of a file's records by their names. Those that are equal, very long or not ASCII may stay out of order. */
    static void sort(BinaryFile file, int[] records) {
        new NameOrder(file, records).sortFrom(0, 0, records.length);
    }

    /** Sorts a range whose names agree before a character. */
    private void sortFrom(int character, int from, int to) {
        if (to - from > 1 && character < DEEPEST) {
            for (int i = from; i < to; i++) {
                keys[i] = file.eightCharacters(order[i], character);
            }
            partition(character, from, to);
        }
    }

    /** Bentley and Sedgewick's quicksort in three parts, of which the middle one goes on to the next characters. */
    private void partition(int character, int from, int to) {
        long[] keys = this.keys;
        int[] order = this.order;
        while (to - from > 1) {
            long pivot = keys[from + (int) ((LongIndex.mix(from + to) >>> 1) % (to - from))];
            int less = from;
            int more = to;
            for (int i = from; i < more; ) {
                long key = keys[i];
                if (key == pivot) {
                    i++;
                } else {
                    int other = key < pivot ? less++ : --more;
                    int index = order[i];
                    keys[i] = keys[other];
                    order[i] = order[other];
                    keys[other] = key;
                    order[other] = index;
                    i += key < pivot ? 1 : 0;
                }
            }
            partition(character, from, less);
            if ((pivot & 0xff) != 0) {
                sortFrom(character + Long.BYTES, less, more);
            }
            from = more;
        }
    }
}
