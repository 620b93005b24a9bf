package dev.pgo.interop.internal.llvm;

import dev.pgo.format.model.Unsigned;
import java.math.BigInteger;
import java.util.Arrays;

/**
 * The summary of an indexed file, from which the compiler takes its thresholds for hot and cold: for each cutoff, the
 * least count among the largest counters that make up that share of the total.
 */
final class Summary {
    private static final int[] CUTOFFS_PPM = {
        10_000, 100_000, 200_000, 300_000, 400_000, 500_000, 600_000, 700_000, 800_000, 900_000, 950_000, 990_000,
        999_000, 999_900, 999_990, 999_999
    };
    private static final int FIELDS = 6;

    static final int BYTES = 8 * (2 + FIELDS + 3 * CUTOFFS_PPM.length);

    private long functions;
    private long counters;
    private long largestFirst;
    private long largestOther;
    private long total;
    // The counts above zero, with their top bits flipped so that they sort as unsigned numbers.
    private long[] ranked = new long[1024];
    private int size;

    void add(Function function) {
        if (function.marker() != 0) {
            return;
        }
        functions++;
        counters += function.size();
        largestFirst = max(largestFirst, function.counter(0));
        for (int i = 0; i < function.size(); i++) {
            long count = function.counter(i);
            if (count != 0) {
                largestOther = i == 0 ? largestOther : max(largestOther, count);
                total = Unsigned.add(total, count);
                ranked = size < ranked.length ? ranked : Arrays.copyOf(ranked, 2 * size);
                ranked[size++] = count ^ Long.MIN_VALUE;
            }
        }
    }

    /** Returns the summary as it is stored. */
    long[] words() {
        long largest = max(largestFirst, largestOther);
        long[] head = {FIELDS, CUTOFFS_PPM.length, functions, counters, largestFirst, largest, largestOther, total};
        long[] words = Arrays.copyOf(head, BYTES / 8);
        Arrays.sort(ranked, 0, size);
        int next = size - 1;
        int at = head.length;
        long least = 0;
        long sum = 0;
        for (int cutoff : CUTOFFS_PPM) {
            long wanted = new BigInteger(Long.toUnsignedString(total))
                    .multiply(BigInteger.valueOf(cutoff))
                    .divide(BigInteger.valueOf(1_000_000))
                    .longValue();
            // Equal counts are taken together.
            while (next >= 0 && (Long.compareUnsigned(sum, wanted) < 0 || (ranked[next] ^ Long.MIN_VALUE) == least)) {
                least = ranked[next--] ^ Long.MIN_VALUE;
                sum = Unsigned.add(sum, least);
            }
            words[at++] = cutoff;
            words[at++] = least;
            words[at++] = size - 1L - next;
        }
        return words;
    }

    private static long max(long a, long b) {
        return Long.compareUnsigned(a, b) >= 0 ? a : b;
    }
}
