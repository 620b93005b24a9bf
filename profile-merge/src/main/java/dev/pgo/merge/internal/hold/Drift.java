package dev.pgo.merge.internal.hold;

import java.util.ArrayList;
import java.util.List;
import org.apache.commons.math3.stat.StatUtils;

/**
 * Tells when many small moves have added up, although none is beyond its own noise. It compares the gap between the
 * published and the fresh profile with the gaps between one day and the next.
 */
final class Drift {
    private final List<Double> dailyGaps = new ArrayList<>();
    private double today;

    /** Adds how far one figure moved since the day before. */
    void add(Figure figure, double step) {
        today += figure.counts(step);
    }

    void endDay() {
        if (today > 0) {
            dailyGaps.add(today);
        }
        today = 0;
    }

    /** Returns whether some figures, which have never leapt, are together further off than noise explains. */
    boolean showsIn(List<Figure> figures, double total, double tolerance) {
        int days = dailyGaps.size();
        if (days < Thresholds.DRIFT_DAYS) {
            return false;
        }
        double gap = 0;
        int window = 1;
        for (Figure figure : figures) {
            gap += figure.counts(Math.abs(figure.fresh - figure.published));
            window = Math.max(window, figure.history.inFresh());
        }
        // The largest is left out: it is often that of several days, across nights that failed.
        double[] gaps = dailyGaps.stream()
                .mapToDouble(Double::doubleValue)
                .sorted()
                .limit(days - 1L)
                .toArray();
        double spread = Math.sqrt(StatUtils.variance(gaps)) * (1 + Thresholds.WIDENING / days);
        // Two days differ by the noise of both. The fresh profile's is less, as it is a mean.
        double usual = (StatUtils.mean(gaps) + Thresholds.DRIFT_ERRORS * spread) * Math.sqrt((1 + 1.0 / window) / 2);
        return gap > tolerance * Math.max(usual, Thresholds.DRIFT * total);
    }
}
