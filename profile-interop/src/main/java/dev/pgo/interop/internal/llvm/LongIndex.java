package dev.pgo.interop.internal.llvm;

import java.util.Arrays;

/** A map from longs to indices that boxes nothing, for the look-ups that every record of every file needs. */
final class LongIndex {
    // Unknown to a file's maker, so that no file can be made of keys that collide.
    private static final long SALT = System.nanoTime() * 0x9E3779B97F4A7C15L;

    private final long[] keys;
    // Plus one, so that 0 is a free slot.
    private final int[] indices;

    /** Makes room for so many keys. */
    LongIndex(int capacity) {
        keys = new long[slots(capacity)];
        indices = new int[keys.length];
    }

    /** Returns an empty index with room for so many keys: this one, if it has just that. */
    LongIndex emptied(int capacity) {
        if (slots(capacity) != keys.length) {
            return new LongIndex(capacity);
        }
        Arrays.fill(indices, 0);
        return this;
    }

    private static int slots(int capacity) {
        return Integer.highestOneBit(capacity + capacity / 4 + 1) << 1;
    }

    static long mix(long value) {
        long mixed = (value ^ SALT) * 0xBF58476D1CE4E5B9L;
        mixed = (mixed ^ (mixed >>> 31)) * 0x94D049BB133111EBL;
        return mixed ^ (mixed >>> 29);
    }

    /** Returns a key's index, or -1. */
    int get(long key) {
        return indices[slot(key)] - 1;
    }

    /** Gives a key an index unless it has one, and returns the one that it had or -1. */
    int putIfAbsent(long key, int index) {
        int slot = slot(key);
        int known = indices[slot] - 1;
        if (known < 0) {
            keys[slot] = key;
            indices[slot] = index + 1;
        }
        return known;
    }

    private int slot(long key) {
        int mask = keys.length - 1;
        int slot = (int) mix(key) & mask;
        while (indices[slot] != 0 && keys[slot] != key) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }
}
