package dev.pgo.format.internal.sum;

import dev.pgo.format.model.Chunk;
import dev.pgo.format.model.Unsigned;
import java.util.Arrays;

/**
 * A row of sums with 64 bits on each side of the point. Adding them is exact, so it commutes where doubles would not,
 * and a thousand thirds make 333 where rounding each input would make 1,000 or none.
 */
final class Sums {
    private static final long[] NONE = {};

    private long[] wholes;
    // Empty for as long as all weights are whole.
    private long[] fractions = NONE;

    Sums(int size) {
        wholes = new long[size];
    }

    int size() {
        return wholes.length;
    }

    void grow(int size) {
        wholes = Arrays.copyOf(wholes, size);
        if (fractions.length > 0) {
            fractions = Arrays.copyOf(fractions, size);
        }
    }

    /** Adds a row of as many counts. */
    void addAll(Chunk.Layer counts, Factor factor) {
        if (factor.whole() == 1 && factor.fraction() == 0) {
            addUnweighted(wholes, counts);
            return;
        }
        for (int i = 0; i < counts.valueCount(); i++) {
            add(i, counts.value(i), factor);
        }
    }

    void add(int index, long count, Factor factor) {
        if (count != 0) {
            add(index, factor.wholeOf(count), factor.fractionOf(count));
        }
    }

    /** Adds a stretch of other sums. */
    void add(int index, Sums other, int otherIndex, int length) {
        for (int i = 0; i < length; i++) {
            int at = otherIndex + i;
            add(index + i, other.wholes[at], other.fractions.length == 0 ? 0 : other.fractions[at]);
        }
    }

    /** Returns the nearest whole numbers, but 1 for a sum just above zero. They may be this row's own array. */
    long[] rounded() {
        if (fractions.length == 0) {
            return wholes;
        }
        long[] rounded = new long[wholes.length];
        for (int i = 0; i < rounded.length; i++) {
            boolean up = fractions[i] < 0 || (wholes[i] == 0 && fractions[i] != 0);
            rounded[i] = Unsigned.add(wholes[i], up ? 1 : 0);
        }
        return rounded;
    }

    private void add(int index, long whole, long fraction) {
        long sum = Unsigned.add(wholes[index], whole);
        if (fraction != 0) {
            if (fractions.length == 0) {
                fractions = new long[wholes.length];
            }
            fractions[index] += fraction;
            sum = Unsigned.add(sum, Long.compareUnsigned(fractions[index], fraction) < 0 ? 1 : 0);
        }
        wholes[index] = sum;
    }

    /** {@link Unsigned#add} without a branch, which the compiler turns into vector code. */
    private static void addUnweighted(long[] sums, Chunk.Layer counts) {
        for (int i = 0; i < sums.length; i++) {
            long a = sums[i];
            long b = counts.value(i);
            long sum = a + b;
            sums[i] = sum | (((a & b) | ((a | b) & ~sum)) >> 63);
        }
    }
}
