package dev.pgo.report.internal.json;

import dev.pgo.diff.runs.Stability;
import dev.pgo.merge.BlendForecast;
import dev.pgo.report.internal.section.View;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The JSON of {@code pgo stability}. Its page draws its charts from the same view. */
public record StabilityJson(
        int runs,
        boolean identical,
        Overlap overlap,
        List<Outlier> outliers,
        List<Stability.UnstableMethod> unstable,
        List<Varying> decisions,
        Optional<ForecastJson> forecast,
        List<Run> files,
        List<MatrixRow> matrix) {
    record Overlap(double min, double median) {}

    record Outlier(String file, boolean first, double distance, List<Stability.OddMethod> methods) {}

    record Varying(FlipJson flip, int runs) {}

    record Run(String file, @Nullable Instant time, double total, double distance) {}

    /** The overlaps of one run with the others in the matrix. {@code run} is its place among all runs, from 1. */
    public record MatrixRow(String file, int run, boolean outlier, List<Double> overlaps) {}

    /** Returns the view of a set of runs. */
    public static StabilityJson of(Stability stability, @Nullable BlendForecast forecast, View view) {
        return new StabilityJson(
                stability.runs().size(),
                stability.identical(),
                new Overlap(stability.minOverlap(), stability.medianOverlap()),
                Json.each(view.ranked(stability.outliers()), outlier -> outlier(outlier, view)),
                view.ranked(stability.unstable()),
                Json.each(
                        view.ranked(stability.decisions()),
                        decision -> new Varying(FlipJson.of(decision.flip()), decision.runs())),
                Optional.ofNullable(forecast).map(ForecastJson::of),
                Json.each(
                        stability.runs(),
                        run -> new Run(run.name(), run.time(), Json.whole(run.total()), run.distance())),
                matrix(stability));
    }

    private static Outlier outlier(Stability.Outlier outlier, View view) {
        return new Outlier(outlier.name(), outlier.first(), outlier.distance(), view.ranked(outlier.methods()));
    }

    private static List<MatrixRow> matrix(Stability stability) {
        List<MatrixRow> rows = new ArrayList<>();
        for (int run : stability.matrix().runs()) {
            boolean outlier = stability.outliers().stream().anyMatch(each -> each.run() == run);
            rows.add(new MatrixRow(
                    stability.runs().get(run).name(),
                    run + 1,
                    outlier,
                    stability.matrix().overlaps().get(rows.size())));
        }
        return rows;
    }
}
