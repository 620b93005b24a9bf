package dev.pgo.benchmarks.calibration;

import dev.pgo.diff.runs.SetComparison;
import dev.pgo.diff.runs.Significance;
import dev.pgo.diff.runs.Stability;
import dev.pgo.format.ProfileSource;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** Runs the analyses on sets of runs whose truth is known, and keeps the score of one workload. */
final class Scorecard {
    static final String HEADING = """
            | Workload | Noise | False alarms | Planted | Found, right method first | Others named too | False outliers | Odd first run found |
            |---|--:|--:|--:|--:|--:|--:|--:|""";

    private final String workload;
    private final DoubleSummaryStatistics noise = new DoubleSummaryStatistics();
    private final DoubleSummaryStatistics planted = new DoubleSummaryStatistics();
    private final Rate falseAlarms = new Rate();
    private final Rate found = new Rate();
    private final Rate othersNamed = new Rate();
    private final Rate falseOutliers = new Rate();
    private final Rate oddFirstFound = new Rate();

    Scorecard(String workload) {
        this.workload = workload;
    }

    void sameWorkload(List<ProfileSource> a, List<ProfileSource> b) {
        Significance result = compare(a, b);
        noise.accept(result.noise());
        falseAlarms.count(result.significant());
    }

    /** Takes two sets of which B has a change in the first of the methods, which the others may reflect. */
    void changed(List<ProfileSource> a, List<ProfileSource> b, List<String> methods) {
        List<Significance.MovedMethod> moved = compare(a, b).moved();
        found.count(!moved.isEmpty() && moved.get(0).name().equals(methods.get(0)));
        othersNamed.count(moved.stream().anyMatch(each -> !methods.contains(each.name())));
    }

    /** Takes the part of the counts that a planted change moves. */
    void planted(double distance) {
        planted.accept(distance);
    }

    void ordinaryRuns(List<ProfileSource> runs) {
        falseOutliers.count(!Stability.of(runs).outliers().isEmpty());
    }

    /** Takes runs of which only the first did extra work, in one method. */
    void oddFirstRun(List<ProfileSource> runs, String method) {
        oddFirstFound.count(Stability.of(runs).outliers().stream()
                .anyMatch(outlier ->
                        outlier.first() && outlier.methods().get(0).name().equals(method)));
    }

    private static Significance compare(List<ProfileSource> a, List<ProfileSource> b) {
        return Objects.requireNonNull(SetComparison.of("A", a, "B", b).significance());
    }

    String row() {
        return String.format(
                Locale.ROOT,
                "| %s | %.1f%% | %s | %.1f%% | %s | %s | %s | %s |",
                workload,
                100 * noise.getAverage(),
                falseAlarms,
                100 * planted.getAverage(),
                found,
                othersNamed,
                falseOutliers,
                oddFirstFound);
    }
}
