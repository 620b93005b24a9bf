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
            | Workload | Noise | p ≤ 0.05 by chance or drift | False alarms | Planted 2% found | Others named too | Small method found | False outliers | Odd first run found |
            |---|--:|--:|--:|--:|--:|--:|--:|--:|""";

    private final String workload;
    private final DoubleSummaryStatistics noise = new DoubleSummaryStatistics();
    private final Rate lowP = new Rate();
    private final Rate smallFound = new Rate();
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
        lowP.count(result.pValue() <= Significance.LEVEL);
        falseAlarms.count(result.significant());
    }

    /** Takes two sets of which B has a change in the first of the methods, which the others may reflect. */
    void changed(List<ProfileSource> a, List<ProfileSource> b, List<String> methods) {
        Significance result = compare(a, b);
        found.count(finds(result, methods.get(0)));
        othersNamed.count(result.moved().stream().anyMatch(each -> !methods.contains(each.name())));
    }

    /** Takes two sets of which B calls a method with 1.5% of the counts half as often again. */
    void smallChange(List<ProfileSource> a, List<ProfileSource> b, String method) {
        smallFound.count(finds(compare(a, b), method));
    }

    private static boolean finds(Significance result, String method) {
        return result.significant() && result.moved().get(0).name().equals(method);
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
                "| %s | %.1f%% | %s | %s | %s | %s | %s | %s | %s |",
                workload,
                100 * noise.getAverage(),
                lowP,
                falseAlarms,
                found,
                othersNamed,
                smallFound,
                falseOutliers,
                oddFirstFound);
    }
}
