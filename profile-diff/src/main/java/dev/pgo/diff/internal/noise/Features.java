package dev.pgo.diff.internal.noise;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/**
 * The figures that are tested, each with one value per observation. A method has one for how much it ran, and one for
 * each counter and site value that says how far it lies from its usual part of the method or site. Keeping the two
 * apart lets a change inside a method show although the number of its calls is noisy.
 *
 * <p>Nothing here looks at which set an observation belongs to, which is what keeps a permutation test valid.
 */
final class Features {
    /** Only so many figures, those that vary most, are tested. The rest are too small to come out ahead of them. */
    private static final int LIMIT = 20_000;

    /** Variation below this part of all counts is rounding. */
    private static final double ROUNDING = 1e-12;

    /** One figure of one method: its values less their mean, and their sum of squares. */
    static final class Feature {
        final int method;
        final double[] values;
        final double squares;

        Feature(int method, double[] raw) {
            this.method = method;
            double mean = sum(raw, 0, raw.length) / raw.length;
            values = new double[raw.length];
            double sum = 0;
            for (int i = 0; i < raw.length; i++) {
                values[i] = raw[i] - mean;
                sum += values[i] * values[i];
            }
            squares = sum;
        }
    }

    private final PriorityQueue<Feature> kept = new PriorityQueue<>(Comparator.comparingDouble(each -> each.squares));
    private final double[] factors;

    private Features(double[] factors) {
        this.factors = factors;
    }

    /** Returns the figures that vary, given each observation's counters, site values and {@link RunScale} factor. */
    static List<Feature> of(
            Columns columns, List<Row> counters, SiteColumns siteColumns, List<Row> sites, double[] factors) {
        Features features = new Features(factors);
        for (int method = 0; method < columns.methodCount(); method++) {
            int start = columns.start(method);
            int end = columns.start(method + 1);
            features.offer(method, features.sums(counters, start, end));
            features.offerParts(method, counters, start, end);
        }
        for (SiteColumns.Span span : siteColumns.spans()) {
            features.offerParts(span.method(), sites, span.start(), span.end());
        }
        return new ArrayList<>(features.kept);
    }

    private void offerParts(int method, List<Row> rows, int start, int end) {
        double[] wholes = sums(rows, start, end);
        double all = sum(wholes, 0, wholes.length);
        for (int column = start; all > 0 && column < end; column++) {
            double[] parts = sums(rows, column, column + 1);
            double usual = sum(parts, 0, parts.length) / all;
            Arrays.setAll(parts, i -> parts[i] - usual * wholes[i]);
            offer(method, parts);
        }
    }

    private double[] sums(List<Row> rows, int start, int end) {
        double[] sums = new double[rows.size()];
        for (int i = 0; i < sums.length; i++) {
            sums[i] = factors[i] * sum(rows.get(i).shares, start, end);
        }
        return sums;
    }

    private void offer(int method, double[] values) {
        Feature feature = new Feature(method, values);
        if (feature.squares > ROUNDING * ROUNDING) {
            kept.add(feature);
            if (kept.size() > LIMIT) {
                kept.remove();
            }
        }
    }

    private static double sum(double[] values, int from, int to) {
        double sum = 0;
        for (int i = from; i < to; i++) {
            sum += values[i];
        }
        return sum;
    }
}
