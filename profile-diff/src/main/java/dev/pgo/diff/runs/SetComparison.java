package dev.pgo.diff.runs;

import dev.pgo.diff.ProfileDiff;
import dev.pgo.diff.internal.spread.Columns;
import dev.pgo.diff.internal.spread.Row;
import dev.pgo.diff.internal.spread.TwoSets;
import dev.pgo.diff.runs.Significance.MovedMethod;
import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.sum.ProfileSum;
import dev.pgo.format.support.ProfileException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Two sets of runs, compared against their own run-to-run spread. Each profile is one observation, even if it is a merge
 * of many runs: counts within a profile are not independent samples.
 *
 * @param pooled the comparison of the sum of A's runs with the sum of B's
 * @param runsA how many profiles A has, empty ones included
 * @param runsB the same for B
 * @param emptyRuns the names of the profiles without counts, which take no part in the test
 * @param significance null if a side has fewer than {@link #MIN_RUNS} profiles with counts
 */
public record SetComparison(
        ProfileDiff pooled,
        int runsA,
        int runsB,
        List<String> emptyRuns,
        @Nullable Significance significance) {

    /** The fewest runs a side needs. Three a side can be split in only ten ways, so no p-value could be below 0.1. */
    public static final int MIN_RUNS = 4;

    /** Copies the list. */
    public SetComparison {
        emptyRuns = List.copyOf(emptyRuns);
    }

    /**
     * Compares two sets of one or more runs, each under the name that reports give it. Equal inputs give equal results.
     *
     * @throws ProfileException if a run is bad, or they are of several toolchains
     */
    public static SetComparison of(String nameA, List<ProfileSource> a, String nameB, List<ProfileSource> b) {
        if (a.size() == 1 && b.size() == 1) {
            return ofTwoRuns(nameA, a.get(0), nameB, b.get(0));
        }
        Survey surveyA = Survey.of(a);
        Survey surveyB = Survey.of(b);
        ProfileSource pooledA = ProfileSource.of(nameA, surveyA.pooled());
        ProfileSource pooledB = ProfileSource.of(nameB, surveyB.pooled());
        ProfileDiff pooled = ProfileDiff.of(pooledA, pooledB);
        Significance significance = null;
        if (Math.min(surveyA.withCounts().size(), surveyB.withCounts().size()) >= MIN_RUNS) {
            Columns columns = new Columns(ProfileSum.of(List.of(pooledA, pooledB)));
            significance = test(columns, new TwoSets(columns, surveyA.withCounts(), surveyB.withCounts()));
        }
        List<String> empty = Stream.concat(surveyA.emptyNames().stream(), surveyB.emptyNames().stream())
                .toList();
        return new SetComparison(pooled, a.size(), b.size(), empty, significance);
    }

    /** The everyday case has nothing to sum or test, and costs no more than its diff. */
    private static SetComparison ofTwoRuns(String nameA, ProfileSource a, String nameB, ProfileSource b) {
        ProfileDiff diff = ProfileDiff.of(ProfileSource.of(nameA, a.read()), ProfileSource.of(nameB, b.read()));
        List<String> empty = new ArrayList<>();
        if (diff.a().isEmpty()) {
            empty.add(a.name());
        }
        if (diff.b().isEmpty()) {
            empty.add(b.name());
        }
        return new SetComparison(diff, 1, 1, empty, null);
    }

    private static Significance test(Columns columns, TwoSets sets) {
        double[] pValues = sets.pValues();
        Row meanA = sets.meanA();
        Row meanB = sets.meanB();
        double least = 1;
        List<MovedMethod> moved = new ArrayList<>();
        for (int method = 0; method < pValues.length; method++) {
            least = Math.min(least, pValues[method]);
            if (pValues[method] <= Significance.LEVEL) {
                MethodShape shape = columns.shape(method);
                moved.add(new MovedMethod(
                        shape.name(),
                        shape.source(),
                        shape.line(),
                        meanA.share(columns, method),
                        meanB.share(columns, method),
                        meanA.distance(meanB, columns, method),
                        pValues[method]));
            }
        }
        moved.sort(Comparator.comparingDouble(MovedMethod::distance).reversed());
        return new Significance(least, sets.noise(), moved);
    }
}
