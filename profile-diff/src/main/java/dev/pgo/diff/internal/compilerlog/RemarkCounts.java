package dev.pgo.diff.internal.compilerlog;

import java.util.Arrays;
import java.util.function.LongConsumer;

/**
 * At how many places a log took each decision, in eight bytes a place: a hash of the decision above one of the place.
 * The entries lie in many arrays, so that growing one never needs much room.
 */
final class RemarkCounts {
    private static final int PLACE_BITS = 20;
    private static final int BUCKETS = 1 << 10;

    private final long[][] buckets = new long[BUCKETS][16];
    private final int[] sizes = new int[BUCKETS];

    /** Returns the part of a well-mixed hash that identifies a decision here. */
    static long key(long hash) {
        return hash >>> PLACE_BITS;
    }

    void add(long key, int place) {
        int bucket = (int) (key % BUCKETS);
        if (sizes[bucket] == buckets[bucket].length) {
            compact(bucket);
            buckets[bucket] = Arrays.copyOf(buckets[bucket], sizes[bucket] + sizes[bucket] / 4 + 16);
        }
        buckets[bucket][sizes[bucket]++] = entry(key, place);
    }

    private static long entry(long key, int place) {
        return key << PLACE_BITS | (place * 0x9e3779b9) >>> (Integer.SIZE - PLACE_BITS);
    }

    /** Returns whether a decision was taken at a place. It needs the order that {@link #forEachDifference} leaves. */
    boolean has(long key, int place) {
        int bucket = (int) (key % BUCKETS);
        return Arrays.binarySearch(buckets[bucket], 0, sizes[bucket], entry(key, place)) >= 0;
    }

    private void compact(int bucket) {
        long[] entries = buckets[bucket];
        Arrays.sort(entries, 0, sizes[bucket]);
        int kept = 0;
        for (int i = 0; i < sizes[bucket]; i++) {
            if (i == 0 || entries[i] != entries[i - 1]) {
                entries[kept++] = entries[i];
            }
        }
        sizes[bucket] = kept;
    }

    /** Passes on the key of each decision that the other log took at another number of places. */
    void forEachDifference(RemarkCounts other, LongConsumer action) {
        for (int bucket = 0; bucket < BUCKETS; bucket++) {
            compact(bucket);
            other.compact(bucket);
            for (int i = 0, j = 0; i < sizes[bucket] || j < other.sizes[bucket]; ) {
                long least = Math.min(keyAt(bucket, i), other.keyAt(bucket, j));
                int balance = 0;
                for (; keyAt(bucket, i) == least; i++) {
                    balance++;
                }
                for (; other.keyAt(bucket, j) == least; j++) {
                    balance--;
                }
                if (balance != 0) {
                    action.accept(key(least << PLACE_BITS));
                }
            }
        }
    }

    /** Returns at how many places a decision was taken. It needs the order that {@link #forEachDifference} leaves. */
    int places(long key) {
        int bucket = (int) (key % BUCKETS);
        int found = Arrays.binarySearch(buckets[bucket], 0, sizes[bucket], key << PLACE_BITS);
        int first = found >= 0 ? found : ~found;
        int end = first;
        while (end < sizes[bucket] && key(buckets[bucket][end]) == key) {
            end++;
        }
        return end - first;
    }

    /** Returns a key with its sign extended, which orders as the entries do. */
    private long keyAt(int bucket, int index) {
        return index < sizes[bucket] ? buckets[bucket][index] >> PLACE_BITS : Long.MAX_VALUE;
    }
}
