package dev.pgo.diff.internal.noise;

import dev.pgo.diff.internal.stats.Welch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Tells an odd run from ordinary spread, given {@link TypicalRun#deviations}.
 *
 * <p>A method is odd in a run if it deviates by more than Grubbs' limit times its own spread in the ordinary runs.
 * Among thousands of methods some always do, so the run is an outlier only if its odd methods together outweigh the
 * whole deviation of an ordinary run. The ordinary runs are found as in Rosner's generalised test: set the farthest
 * third aside, then take runs back for as long as they fit, so that several like outliers cannot hide one another.
 */
public final class OutlierRule {
    /** The chance, under normal noise, that a given method is odd in any run of a set. */
    private static final double LEVEL = 0.002;

    /** How many times an ordinary run's whole deviation the odd methods must add up to, unless the run is the first. */
    private static final double OUTWEIGH = 2;

    /** Less than this is never worth an alarm, however alike the other runs are. */
    private static final double NEGLIGIBLE = 5e-4;

    /** The first run is the usual suspect, so it is held to a finer measure. */
    private static final double NEGLIGIBLE_IN_FIRST = 5e-5;

    /** Odd methods below this part of the oddest one's deviation are not named. */
    private static final double LEAST_PART = 1e-3;

    private final double[] spread;
    private final double ordinaryDeviation;
    private final double limit;
    private final double limitOfFirst;

    private OutlierRule(TypicalRun typical, List<double[]> ordinary, int runs) {
        int size = ordinary.size();
        spread = new double[ordinary.get(0).length];
        for (double[] deviations : ordinary) {
            for (int method = 0; method < spread.length; method++) {
                spread[method] += deviations[method] * deviations[method] / (size - 1);
            }
        }
        ordinaryDeviation = ordinary.stream().mapToDouble(OutlierRule::sum).sum() / size;
        // The methods that set the scale look steadier than they are, so none is taken for steadier than the average.
        Arrays.setAll(spread, method -> Math.max(Math.sqrt(spread[method]), typical.share(method) * ordinaryDeviation));
        double widening = Math.sqrt(1 + 1.0 / size);
        limit = widening * Welch.quantile(1 - LEVEL / 2 / runs, size - 1);
        // Naming the first run in advance leaves no choice among runs to correct for.
        limitOfFirst = widening * Welch.quantile(1 - LEVEL / 2, size - 1);
    }

    /**
     * Learns the ordinary spread.
     *
     * @param rows at least three runs with counts, starting with the earliest
     * @param runs how many runs will be tested
     */
    public static OutlierRule of(TypicalRun typical, List<Row> rows, int runs) {
        List<double[]> sample = rows.stream().map(typical::deviations).toList();
        List<double[]> nearestFirst = new ArrayList<>(sample);
        nearestFirst.sort(Comparator.comparingDouble(OutlierRule::sum));
        for (int ordinary = sample.size() - sample.size() / 3; ; ordinary++) {
            OutlierRule rule = new OutlierRule(typical, nearestFirst.subList(0, ordinary), runs);
            double[] next = nearestFirst.get(ordinary);
            if (ordinary == sample.size() - 1 || rule.oddMethods(next, next == sample.get(0)).length > 0) {
                return rule;
            }
        }
    }

    /** Returns the methods that make a run an outlier, largest deviation first: none if it is ordinary. */
    public int[] oddMethods(double[] deviations, boolean first) {
        double times = first ? limitOfFirst : limit;
        int[] odd = IntStream.range(0, spread.length)
                .filter(method -> deviations[method] > times * spread[method])
                .toArray();
        double excess =
                Arrays.stream(odd).mapToDouble(method -> deviations[method]).sum();
        double needed = first
                ? Math.max(ordinaryDeviation, NEGLIGIBLE_IN_FIRST)
                : Math.max(OUTWEIGH * ordinaryDeviation, NEGLIGIBLE);
        if (excess < needed) {
            return new int[0];
        }
        double largest = Arrays.stream(odd)
                .mapToDouble(method -> deviations[method])
                .max()
                .orElse(0);
        return Arrays.stream(odd)
                .filter(method -> deviations[method] >= LEAST_PART * largest)
                .boxed()
                .sorted(Comparator.comparingDouble(method -> -deviations[method]))
                .mapToInt(Integer::intValue)
                .toArray();
    }

    private static double sum(double[] values) {
        return Arrays.stream(values).sum();
    }
}
