package dev.pgo.report.internal.html.data;

import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleFunction;

/** Arithmetic on arrays that hold one number for each side of a page, with NaN where a side has none. */
final class Sides {
    private Sides() {}

    /** Adds rows up side by side. */
    static double[] sum(int sides, List<double[]> rows) {
        double[] sum = new double[sides];
        for (double[] row : rows) {
            for (int side = 0; side < sides; side++) {
                sum[side] += Double.isNaN(row[side]) ? 0 : row[side];
            }
        }
        return sum;
    }

    /** Divides side by side. A share of nothing is NaN. */
    static double[] shares(double[] parts, double[] wholes) {
        double[] shares = new double[parts.length];
        Arrays.setAll(shares, side -> parts[side] / wholes[side]);
        return shares;
    }

    /** Returns the numbers as JSON takes them. */
    static List<Double> list(double[] numbers) {
        return Arrays.stream(numbers).boxed().toList();
    }

    /** Returns the largest number, or 0 if there is none. */
    static double largest(double[] numbers) {
        return Arrays.stream(numbers).filter(number -> number > 0).max().orElse(0);
    }

    /** Returns {@code 12}, or {@code 12 in A, 30 in B}. */
    static String describe(double[] numbers, DoubleFunction<String> format) {
        List<String> each = Arrays.stream(numbers)
                .mapToObj(number -> Double.isNaN(number) ? "none" : format.apply(number))
                .toList();
        return each.size() == 1 ? each.get(0) : each.get(0) + " in A, " + each.get(1) + " in B";
    }
}
