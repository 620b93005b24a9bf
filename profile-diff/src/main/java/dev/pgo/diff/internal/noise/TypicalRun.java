package dev.pgo.diff.internal.noise;

import java.util.Arrays;
import java.util.List;

/** The run that gives each counter its median share, and from which the other runs' deviations are measured. */
public final class TypicalRun {
    private final Columns columns;
    private final RunScale scale;
    private final double[] medians;
    private final double size;
    private final Row row;

    /** Takes the medians of rows that all have counts. */
    public TypicalRun(Columns columns, List<Row> rows) {
        this.columns = columns;
        scale = new RunScale(columns, rows);
        double[] factors = rows.stream().mapToDouble(scale::factor).toArray();
        medians = new double[columns.width()];
        double[] column = new double[rows.size()];
        for (int i = 0; i < medians.length; i++) {
            for (int run = 0; run < column.length; run++) {
                column[run] = rows.get(run).shares[i] * factors[run];
            }
            Arrays.sort(column);
            medians[i] = (column[column.length / 2] + column[(column.length - 1) / 2]) / 2;
        }
        size = Arrays.stream(medians).sum();
        // Runs that have next to nothing in common have medians of zero, and only their mean can stand for them.
        row = size == 0
                ? Row.mean(rows)
                : new Row(Arrays.stream(medians).map(x -> x / size).toArray(), size);
    }

    /** Returns the typical shares. */
    public Row row() {
        return row;
    }

    /** Returns a method's typical share. */
    public double share(int method) {
        return row.share(columns, method);
    }

    /** Returns each method's distance from its typical counts in a run with counts, with dilution undone. */
    public double[] deviations(Row run) {
        double factor = scale.factor(run);
        // Measured against the larger of the two runs, the deviations add up to 1 at most.
        double unit = 2 * Math.max(factor, size);
        double[] deviations = new double[columns.methodCount()];
        for (int method = 0; method < deviations.length; method++) {
            double sum = 0;
            for (int i = columns.start(method), end = columns.start(method + 1); i < end; i++) {
                sum += Math.abs(run.shares[i] * factor - medians[i]);
            }
            deviations[method] = sum / unit;
        }
        return deviations;
    }
}
