package dev.pgo.merge.internal.hold;

import dev.pgo.diff.internal.stats.WeightedMedian;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Tells when many small moves have added up, although none is beyond its own noise. It compares the gap between the
 * published and the fresh profile with the gaps between one day and the next.
 */
final class Drift {
    /** The gaps between neighbouring observations, by the days between those. */
    private final Map<Long, List<Double>> gapsBySpan = new TreeMap<>();

    private @Nullable LocalDate last;
    private double today;

    /** Adds how far one figure moved since the day before. */
    void add(Figure figure, double step) {
        today += figure.counts(step);
    }

    void endDay(LocalDate day) {
        if (today > 0 && last != null) {
            gapsBySpan
                    .computeIfAbsent(ChronoUnit.DAYS.between(last, day), span -> new ArrayList<>())
                    .add(today);
        }
        today = 0;
        last = day;
    }

    /** Returns whether some figures, which have never leapt, are together further off than noise explains. */
    boolean showsIn(List<Figure> figures, double total, double tolerance) {
        // A gap across nights that failed holds the drift of several days, so only the usual span counts.
        List<Double> gaps = gapsBySpan.values().stream()
                .max(Comparator.comparingInt(List::size))
                .orElse(List.of());
        int days = gaps.size();
        if (days < Thresholds.DRIFT_DAYS) {
            return false;
        }
        double gap = 0;
        double lasting = 0;
        int window = 1;
        for (Figure figure : figures) {
            gap += figure.counts(Math.abs(figure.fresh - figure.published));
            double level = figure.history.level();
            lasting += Double.isNaN(level) ? 0 : figure.counts(Math.abs(level - figure.published));
            window = Math.max(window, figure.history.inFresh());
        }
        double median = WeightedMedian.of(gaps, Double::doubleValue, each -> 1);
        // The spread is that of the upper half. On a day when a program's last files stand in, the gap is too small.
        double squares = gaps.stream()
                .mapToDouble(each -> each > median ? (each - median) * (each - median) : 0)
                .sum();
        double spread = Math.sqrt(2 * squares / days) * (1 + Thresholds.WIDENING / days);
        // Two days differ by the noise of both. The fresh profile's is less, as it is a mean.
        double usual = (median + Thresholds.DRIFT_ERRORS * spread) * Math.sqrt((1 + 1.0 / window) / 2);
        // Three high days in a row fill the window, but hardly move the running mean.
        return Math.min(gap, lasting) > tolerance * Math.max(usual, Thresholds.DRIFT * total);
    }
}
