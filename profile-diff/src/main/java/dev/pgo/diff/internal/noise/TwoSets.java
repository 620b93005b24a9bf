package dev.pgo.diff.internal.noise;

import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.Counts;
import java.util.ArrayList;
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

    private final Columns columns;
    private final SiteColumns siteColumns;
    private final List<Row> counters = new ArrayList<>();
    private final List<Row> sites = new ArrayList<>();
    private final List<Double> gaps = new ArrayList<>();
    private final int sizeA;
    private final double[] factors;
    private final Row meanA;
    private final Row meanB;
    private final Row sitesA;
    private final Row sitesB;

    /** Reads runs that all have counts, at least two a side. */
    public TwoSets(Columns columns, List<ProfileSource> a, List<ProfileSource> b) {
        this.columns = columns;
        siteColumns = new SiteColumns(columns);
        int batchSize = (Math.min(a.size(), b.size()) - 1) / MAX_OBSERVATIONS_PER_SET + 1;
        observe(a, batchSize);
        sizeA = counters.size();
        observe(b, batchSize);
        factors = counters.stream()
                .mapToDouble(new RunScale(columns, counters)::factor)
                .toArray();
        meanA = Row.mean(counters.subList(0, sizeA));
        meanB = Row.mean(counters.subList(sizeA, counters.size()));
        sitesA = Row.mean(sites.subList(0, sizeA));
        sitesB = Row.mean(sites.subList(sizeA, sites.size()));
    }

    private void observe(List<ProfileSource> runs, int batchSize) {
        List<List<ProfileSource>> batches = IntStream.range(0, runs.size() / batchSize)
                .mapToObj(i -> runs.subList(i * batchSize, (i + 1) * batchSize))
                .toList();
        Row previous = null;
        for (List<ProfileSource> batch : Spacing.evenly(batches, MAX_OBSERVATIONS_PER_SET)) {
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
        return meanA;
    }

    /** Returns the mean run of B. */
    public Row meanB() {
        return meanB;
    }

    /** Returns the median of 1 − overlap between a run and the next of its set. */
    public double noise() {
        return new Median()
                .evaluate(gaps.stream().mapToDouble(Double::doubleValue).toArray());
    }

    /**
     * Returns the mean distance of one set's runs from their mean, less what sampling alone would give.
     *
     * @param perCount how many samples a count stands for; infinite where counts are exact
     */
    public double spread(boolean ofA, double perCount) {
        List<Row> set = ofA ? counters.subList(0, sizeA) : counters.subList(sizeA, size());
        Row mean = ofA ? meanA : meanB;
        return set.stream()
                .mapToDouble(row -> row.distance(mean) - mean.samplingDistance(row.total * perCount))
                .average()
                .orElse(0);
    }

    /** Returns how many observations there are: A's, and then B's. */
    public int size() {
        return counters.size();
    }

    public int sizeA() {
        return sizeA;
    }

    /** Returns each method's p-value, corrected for the number of methods. */
    public double[] pValues() {
        return new Permutations(Features.of(columns, counters, siteColumns, sites, factors), sizeA, counters.size())
                .pValues(columns.methodCount());
    }

    /** Returns a method's counts in each observation, on the scale of the bulk of the program. */
    public double[] scaledCounts(int method) {
        return IntStream.range(0, size())
                .mapToDouble(i -> factors[i] * counters.get(i).share(columns, method))
                .toArray();
    }

    /** Returns by what part of its own counts a method changed, at its counters or its sites, on the scale of the bulk. */
    public double relativeChange(int method) {
        double changed = change(counters, columns.start(method), columns.start(method + 1));
        for (SiteColumns.Span span : siteColumns.spansOf(method)) {
            changed += change(sites, span.start(), span.end());
        }
        return changed / Math.max(meanA.share(columns, method), meanB.share(columns, method));
    }

    private double change(List<Row> rows, int start, int end) {
        double change = 0;
        for (int column = start; column < end; column++) {
            double difference = 0;
            for (int i = 0; i < size(); i++) {
                difference += factors[i] * rows.get(i).shares[column] / (i < sizeA ? -sizeA : size() - sizeA);
            }
            change += Math.abs(difference);
        }
        return change;
    }

    /**
     * Adds how far along the way from A to B each observation has a method. The means of the two sets then differ by the
     * method's distance: that of its counters or of its sites, if greater.
     */
    public void addDisplacement(int method, double[] into) {
        List<SiteColumns.Span> spans = siteColumns.spansOf(method);
        int start = spans.isEmpty() ? 0 : spans.get(0).start();
        int end = spans.isEmpty() ? 0 : spans.get(spans.size() - 1).end();
        boolean bySites = sitesA.distance(sitesB, start, end) > meanA.distance(meanB, columns, method);
        for (int i = 0; i < into.length; i++) {
            into[i] += bySites
                    ? sites.get(i).along(sitesA, sitesB, start, end)
                    : counters.get(i).along(meanA, meanB, columns.start(method), columns.start(method + 1));
        }
    }
}
