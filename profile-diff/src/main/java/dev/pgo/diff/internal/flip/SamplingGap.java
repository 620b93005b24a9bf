package dev.pgo.diff.internal.flip;

import dev.pgo.diff.internal.score.Join;
import dev.pgo.diff.score.Status;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.BinomialDistribution;

/**
 * The part of 1 − overlap that two profiles of one and the same behaviour would show, with as few samples as A and B.
 *
 * @param expected on average
 * @param high what it stays below nineteen times in twenty
 */
public record SamplingGap(double expected, double high) {
    private static final double Z_ONE_SIDED = 1.644854;

    /**
     * Deals each counter's samples out again at random, in proportion to the sizes of two sampled profiles with counts.
     * De Moivre's formula gives the mean deviation of such a deal exactly.
     */
    public static SamplingGap of(Join join) {
        double perCountA = Chance.perCount(join.a());
        double perCountB = Chance.perCount(join.b());
        double sizeA = join.a().total() * perCountA;
        double sizeB = join.b().total() * perCountB;
        double p = sizeA / (sizeA + sizeB);
        double mean = 0;
        double variance = 0;
        for (int row = 0; row < join.rows(); row++) {
            for (double both : samples(join, row, perCountA, perCountB)) {
                int samples = (int) Math.ceil(Math.min(1e9, both) - 0.5);
                int above = (int) (samples * p) + 1;
                double deviation =
                        2.0 * above * (1 - p) * new BinomialDistribution(null, samples, p).probability(above);
                mean += deviation;
                variance += Math.max(0, samples * p * (1 - p) - deviation * deviation);
            }
        }
        double unit = (1 / sizeA + 1 / sizeB) / 2;
        return new SamplingGap(
                Math.min(1, unit * mean), Math.min(1, unit * (mean + Z_ONE_SIDED * Math.sqrt(variance))));
    }

    /** Returns the samples of both sides at each counter of a row. Counters that do not pair are taken as one. */
    private static double[] samples(Join join, int row, double perCountA, double perCountB) {
        int a = join.inA(row);
        int b = join.inB(row);
        if (join.status(row) != Status.MATCHED) {
            return new double[] {join.a().total(a) * perCountA + join.b().total(b) * perCountB};
        }
        return IntStream.range(0, join.a().shape(a).counterCount())
                .mapToDouble(i -> join.a().counter(a, i) * perCountA + join.b().counter(b, i) * perCountB)
                .toArray();
    }
}
