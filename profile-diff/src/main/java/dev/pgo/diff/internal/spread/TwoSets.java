package dev.pgo.diff.internal.spread;

import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.Counts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.descriptive.rank.Median;
import org.jspecify.annotations.Nullable;

/**
 * Two sets of runs as a bounded number of observations. An observation is a run or, where both sets are large, the mean
 * of a batch of consecutive runs. Batches are of one size on both sides, so that observations stay interchangeable.
 */
public final class TwoSets {
    private static final int MAX_OBSERVATIONS_PER_SET = 20;

    /**
     * A machine's load drifts, and with it the retries and waits of a whole set of runs. Such a shift is consistent, so
     * it passes a test of means, but it is about as small as the noise. To count, the methods that moved must together
     * have a distance of this many times the noise, kept within the two bounds below.
     */
    private static final double DRIFT_PER_NOISE = 2;

    private static final double LEAST_DRIFT = 1e-5;
    private static final double MOST_DRIFT = 0.005;

    private final Columns columns;
    private final SiteColumns siteColumns;
    private final List<Row> counters = new ArrayList<>();
    private final List<Row> sites = new ArrayList<>();
    private final List<Double> gaps = new ArrayList<>();
    private final int sizeA;

    /** Reads runs that all have counts, at least two a side. */
    public TwoSets(Columns columns, List<ProfileSource> a, List<ProfileSource> b) {
        this.columns = columns;
        siteColumns = new SiteColumns(columns);
        int batchSize = (Math.min(a.size(), b.size()) - 1) / MAX_OBSERVATIONS_PER_SET + 1;
        observe(a, batchSize);
        sizeA = counters.size();
        observe(b, batchSize);
    }

    private void observe(List<ProfileSource> runs, int batchSize) {
        List<List<ProfileSource>> batches = IntStream.range(0, runs.size() / batchSize)
                .mapToObj(i -> runs.subList(i * batchSize, (i + 1) * batchSize))
                .toList();
        Row previous = null;
        for (List<ProfileSource> batch : Samples.evenly(batches, MAX_OBSERVATIONS_PER_SET)) {
            Row.Mean meanCounters = new Row.Mean();
            Row.Mean meanSites = new Row.Mean();
            for (ProfileSource run : batch) {
                @Nullable Counts[] found = columns.find(run.read());
                Row row = columns.row(found);
                meanCounters.add(row);
                meanSites.add(siteColumns.row(found, row.total));
                if (previous != null) {
                    gaps.add(row.distance(previous));
                }
                previous = row;
            }
            counters.add(meanCounters.toRow());
            sites.add(meanSites.toRow());
        }
    }

    /** Returns the mean run of A. */
    public Row meanA() {
        return Row.mean(counters.subList(0, sizeA));
    }

    /** Returns the mean run of B. */
    public Row meanB() {
        return Row.mean(counters.subList(sizeA, counters.size()));
    }

    /** Returns the median of 1 − overlap between a run and the next of its set. */
    public double noise() {
        return new Median()
                .evaluate(gaps.stream().mapToDouble(Double::doubleValue).toArray());
    }

    /** Returns each method's p-value, corrected for the number of methods and raised where drift could explain it. */
    public double[] pValues() {
        double[] pValues = new Permutations(Features.of(columns, counters, siteColumns, sites), sizeA, counters.size())
                .pValues(columns.methodCount());
        double least = levelThatBeatsDrift(pValues);
        return Arrays.stream(pValues).map(p -> Math.max(p, least)).toArray();
    }

    /** Returns the lowest level at which the methods that pass have moved further than drift moves them. */
    private double levelThatBeatsDrift(double[] pValues) {
        double drift = Math.max(LEAST_DRIFT, Math.min(MOST_DRIFT, DRIFT_PER_NOISE * noise()));
        double[] distances = distances();
        List<Integer> clearestFirst = IntStream.range(0, pValues.length)
                .boxed()
                .sorted(Comparator.comparingDouble(method -> pValues[method]))
                .toList();
        double moved = 0;
        for (int method : clearestFirst) {
            moved += distances[method];
            if (moved >= drift) {
                return pValues[method];
            }
        }
        return 1;
    }

    /** Returns each method's distance between the mean runs: that of its counters or of its sites, if greater. */
    private double[] distances() {
        double[] distances = new double[columns.methodCount()];
        Row sitesA = Row.mean(sites.subList(0, sizeA));
        Row sitesB = Row.mean(sites.subList(sizeA, sites.size()));
        for (SiteColumns.Span span : siteColumns.spans()) {
            distances[span.method()] += sitesA.distance(sitesB, span.start(), span.end());
        }
        Row meanA = meanA();
        Row meanB = meanB();
        Arrays.setAll(distances, method -> Math.max(distances[method], meanA.distance(meanB, columns, method)));
        return distances;
    }
}
