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

    /** Returns the nearest count, saturated. */
    public static long nearest(double value) {
        if (value >= 0x1p64) {
            return MAX;
        }
        return value >= 0x1p63 ? (long) (value - 0x1p63) | Long.MIN_VALUE : Math.round(value);
    }

    /** Returns the count that is nearest to a product. A count above zero stays above zero. */
    public static long scaled(long count, double factor) {
        if (count == 0 || factor == 1) {
            return count;
        }
        long scaled = nearest(toDouble(count) * factor);
        return scaled == 0 ? 1 : scaled;
    }
}
