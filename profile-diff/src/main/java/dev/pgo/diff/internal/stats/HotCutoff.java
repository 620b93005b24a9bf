package dev.pgo.diff.internal.stats;

import java.util.Arrays;
import java.util.function.DoubleConsumer;
import java.util.stream.DoubleStream;

/** Finds the edge of a hot set: the largest counts that together hold a given part of all. */
public final class HotCutoff {
    /** Counts from 1 up fall into bands, 64 to each doubling, by the leading bits of their doubles. */
    private static final int BAND_BITS = 46;

    private static final long ONE = Double.doubleToRawLongBits(1);

    /** Counts that can be gone through more than once. */
    public interface Source {
        /** Gives each count to an action. It may pass over those below {@code least}. */
        void forEach(double least, DoubleConsumer action);
    }

    private HotCutoff() {}

    /**
     * Returns the smallest count in the set, or infinity if all are zero. It sorts the counts of one band only.
     *
     * @param most no count is larger
     * @param part such as 0.99
     */
    public static double of(Source counts, double most, double part) {
        double[] byBand = new double[band(most) + 1];
        counts.forEach(1, count -> byBand[band(count)] += count);
        double missing = part * Arrays.stream(byBand).sum();
        int band = byBand.length - 1;
        while (band > 0 && byBand[band] < missing) {
            missing -= byBand[band--];
        }
        int last = band;
        DoubleStream.Builder inBand = DoubleStream.builder();
        counts.forEach(Double.longBitsToDouble(ONE + ((long) last << BAND_BITS)), count -> {
            if (count > 0 && band(count) == last) {
                inBand.add(count);
            }
        });
        double[] sorted = inBand.build().toArray();
        Arrays.sort(sorted);
        double cutoff = Double.POSITIVE_INFINITY;
        for (int i = sorted.length - 1; i >= 0 && missing > 0; i--) {
            cutoff = sorted[i];
            missing -= cutoff;
        }
        return cutoff;
    }

    private static int band(double count) {
        return count < 1 ? 0 : (int) ((Double.doubleToRawLongBits(count) - ONE) >>> BAND_BITS);
    }
}
