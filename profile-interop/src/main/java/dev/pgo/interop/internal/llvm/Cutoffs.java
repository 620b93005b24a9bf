package dev.pgo.interop.internal.llvm;

import dev.pgo.format.model.Unsigned;
import java.math.BigInteger;
import java.util.Arrays;

/**
 * The table from which LLVM takes its thresholds for hot and cold: for each cutoff, the least count among the largest
 * counts that make up that share of the total.
 */
public final class Cutoffs {
    private static final int[] PPM = {
        10_000, 100_000, 200_000, 300_000, 400_000, 500_000, 600_000, 700_000, 800_000, 900_000, 950_000, 990_000,
        999_000, 999_900, 999_990, 999_999
    };

    /** The number of cutoffs. */
    public static final int SIZE = PPM.length;

    private long counts;
    private long total;
    private long largest;
    // The counts above zero, with their top bits flipped so that they sort as unsigned numbers.
    private long[] ranked = new long[1024];
    private int size;

    public void add(long count) {
        counts++;
        if (count != 0) {
            largest = max(largest, count);
            total = Unsigned.add(total, count);
            ranked = size < ranked.length ? ranked : Arrays.copyOf(ranked, 2 * size);
            ranked[size++] = count ^ Long.MIN_VALUE;
        }
    }

    /** Returns how many counts were added, zeros included. */
    public long counts() {
        return counts;
    }

    public long total() {
        return total;
    }

    public long largest() {
        return largest;
    }

    /** Returns three numbers for each cutoff: its millionths, its least count, and how many counts reach that. */
    public long[] rows() {
        long[] rows = new long[3 * SIZE];
        Arrays.sort(ranked, 0, size);
        int next = size - 1;
        int at = 0;
        long least = 0;
        long sum = 0;
        for (int cutoff : PPM) {
            long wanted = new BigInteger(Long.toUnsignedString(total))
                    .multiply(BigInteger.valueOf(cutoff))
                    .divide(BigInteger.valueOf(1_000_000))
                    .longValue();
            // Equal counts are taken together.
            while (next >= 0 && (Long.compareUnsigned(sum, wanted) < 0 || (ranked[next] ^ Long.MIN_VALUE) == least)) {
                least = ranked[next--] ^ Long.MIN_VALUE;
                sum = Unsigned.add(sum, least);
            }
            rows[at++] = cutoff;
            rows[at++] = least;
            rows[at++] = size - 1L - next;
        }
        return rows;
    }

    static long max(long a, long b) {
        return Long.compareUnsigned(a, b) >= 0 ? a : b;
    }
}
