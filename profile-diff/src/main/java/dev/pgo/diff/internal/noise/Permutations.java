package dev.pgo.diff.internal.noise;

import dev.pgo.diff.internal.noise.Features.Feature;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.random.MersenneTwister;
import org.apache.commons.math3.random.RandomDataGenerator;
import org.apache.commons.math3.util.CombinatoricsUtils;

/**
 * Westfall and Young's max-T permutation test. If both sets are of one workload, the true split of the observations
 * into A and B is like any other. Each split is scored by the largest t statistic of any feature, and a method's
 * p-value is the part of all splits that score as high as the method does in the true one. That corrects for the
 * number of methods, and assumes neither a distribution nor that methods are independent.
 */
final class Permutations {
    /** All splits are tried if there are no more than this; otherwise the true one and a seeded sample. */
    private static final int MAX_SPLITS = 2000;

    private static final long SEED = 1;

    /**
     * This part of the sum of all standard errors is added to each. Without it a cold method that happens to be steady
     * would score as high as a hot one that really moved.
     */
    private static final double MODERATION = 1e-3;

    /** Keeps the score finite where runs repeat exactly. */
    private static final double LEAST_ERROR = 1e-8;

    /** Scores that differ by no more than this part, or amount, differ by rounding alone. */
    private static final double TIE = 1e-6;

    private final List<Feature> features;
    private final double[][] byObservation;
    private final double[] squares;
    private final int sizeA;
    private final int size;
    private final double weight;

    /** Prepares the test of the first {@code sizeA} of {@code size} observations against the rest. */
    Permutations(List<Feature> features, int sizeA, int size) {
        this.features = features;
        this.sizeA = sizeA;
        this.size = size;
        weight = 1.0 / sizeA + 1.0 / (size - sizeA);
        squares = features.stream().mapToDouble(feature -> feature.squares).toArray();
        byObservation = new double[size][];
        Arrays.setAll(
                byObservation,
                i -> features.stream().mapToDouble(feature -> feature.values[i]).toArray());
    }

    /** Returns each method's corrected p-value. */
    double[] pValues(int methodCount) {
        int[] trueSplit = IntStream.range(0, sizeA).toArray();
        double[] best = new double[methodCount];
        List<int[]> splits = splits(trueSplit);
        // Every split gets the same amount. A large change swells the standard errors of every split but the true
        // one. With an amount for each split, the true one would score highest even in methods that did not change.
        double added = LEAST_ERROR
                + MODERATION
                        * splits.stream()
                                .mapToDouble(split ->
                                        Arrays.stream(errors(sums(split))).sum())
                                .min()
                                .orElseThrow();
        double[] scores = scores(trueSplit, added);
        for (int i = 0; i < scores.length; i++) {
            int method = features.get(i).method;
            best[method] = Math.max(best[method], scores[i]);
        }
        double[] maxima =
                splits.stream().mapToDouble(split -> max(scores(split, added))).toArray();
        return Arrays.stream(best)
                .map(score -> reaching(maxima, score - TIE * (1 + score)))
                .toArray();
    }

    private List<int[]> splits(int[] trueSplit) {
        List<int[]> splits = new ArrayList<>();
        if (CombinatoricsUtils.binomialCoefficientDouble(size, sizeA) <= MAX_SPLITS) {
            CombinatoricsUtils.combinationsIterator(size, sizeA).forEachRemaining(splits::add);
            // Sets of one size give each split twice, once as its mirror image.
            splits.removeIf(split -> 2 * sizeA == size && split[0] != 0);
        } else {
            RandomDataGenerator random = new RandomDataGenerator(new MersenneTwister(SEED));
            splits.add(trueSplit);
            while (splits.size() < MAX_SPLITS) {
                splits.add(random.nextPermutation(size, sizeA));
            }
        }
        return splits;
    }

    /** The values are centred, so the sum over A alone gives both means and both variances. */
    private double[] sums(int[] inA) {
        double[] sums = new double[squares.length];
        for (int observation : inA) {
            double[] values = byObservation[observation];
            for (int i = 0; i < sums.length; i++) {
                sums[i] += values[i];
            }
        }
        return sums;
    }

    private double[] errors(double[] sums) {
        double[] errors = new double[sums.length];
        for (int i = 0; i < sums.length; i++) {
            double within = Math.max(0, squares[i] - weight * sums[i] * sums[i]);
            errors[i] = Math.sqrt(within * weight / (size - 2));
        }
        return errors;
    }

    private double[] scores(int[] inA, double added) {
        double[] sums = sums(inA);
        double[] scores = errors(sums);
        for (int i = 0; i < sums.length; i++) {
            scores[i] = weight * Math.abs(sums[i]) / (scores[i] + added);
        }
        return scores;
    }

    private static double max(double[] scores) {
        double max = 0;
        for (double score : scores) {
            max = Math.max(max, score);
        }
        return max;
    }

    private static double reaching(double[] maxima, double score) {
        int count = 0;
        for (double max : maxima) {
            count += max >= score ? 1 : 0;
        }
        return (double) count / maxima.length;
    }
}
