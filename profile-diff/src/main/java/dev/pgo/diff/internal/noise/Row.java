package dev.pgo.diff.internal.noise;

import java.util.Arrays;
import java.util.List;

/** A run as the share of its counts in each of the {@link Columns}. */
public final class Row {
    final double[] shares;
    final double total;

    Row(double[] shares, double total) {
        this.shares = shares;
        this.total = total;
    }

    /** Returns the sum of the run's counters. */
    public double total() {
        return total;
    }

    /** Returns a method's share of the run. */
    public double share(Columns columns, int method) {
        return Math.min(1, columns.sum(shares, method));
    }

    /** Returns 1 − overlap, which is exactly 0 for equal rows, and 1 if either has no counts. */
    public double distance(Row other) {
        return total == 0 || other.total == 0 ? 1 : Math.min(1, distance(other, 0, shares.length));
    }

    /** Returns one method's part of 1 − overlap. */
    public double distance(Row other, Columns columns, int method) {
        return distance(other, columns.start(method), columns.start(method + 1));
    }

    double distance(Row other, int from, int to) {
        double sum = 0;
        for (int i = from; i < to; i++) {
            sum += Math.abs(shares[i] - other.shares[i]);
        }
        return sum / 2;
    }

    /** Returns about how far from this row one lies that is drawn from it with so many samples. */
    double samplingDistance(double samples) {
        double sum = 0;
        for (double share : shares) {
            // The mean deviation of a normal variable, and of one that is nearly always zero.
            sum += Math.min(Math.sqrt(2 / Math.PI * share * Math.max(0, 1 - share) / samples), 2 * share);
        }
        return sum / 2;
    }

    /** Returns where some columns of this row lie in the direction from one row to another, in units of distance. */
    double along(Row origin, Row target, int from, int to) {
        double sum = 0;
        for (int i = from; i < to; i++) {
            sum += Math.signum(target.shares[i] - origin.shares[i]) * (shares[i] - origin.shares[i]);
        }
        return sum / 2;
    }

    static Row mean(List<Row> rows) {
        Mean mean = new Mean();
        rows.forEach(mean::add);
        return mean.toRow();
    }

    /** The running mean of rows, in which each has an equal say whatever its total. */
    static final class Mean {
        private double[] sums = {};
        private double total;
        private int count;

        void add(Row row) {
            if (count++ == 0) {
                sums = new double[row.shares.length];
            }
            total += row.total;
            for (int i = 0; i < sums.length; i++) {
                sums[i] += row.shares[i];
            }
        }

        Row toRow() {
            return new Row(Arrays.stream(sums).map(sum -> sum / count).toArray(), total / count);
        }
    }
}
