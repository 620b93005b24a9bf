package dev.pgo.format.model;

/** Arithmetic on counts, which are unsigned 64-bit numbers that saturate and never wrap. */
public final class Unsigned {
    /** The largest count, 2<sup>64</sup> − 1. */
    public static final long MAX = -1L;

    private Unsigned() {}

    /** Returns the sum, or {@link #MAX} if it does not fit. */
    public static long add(long a, long b) {
        long sum = a + b;
        return ((a & b) | ((a | b) & ~sum)) < 0 ? MAX : sum;
    }

    /** Returns the nearest double. */
    public static double toDouble(long count) {
        return count >= 0 ? (double) count : 2.0 * (double) ((count >>> 1) | (count & 1));
    }
}
