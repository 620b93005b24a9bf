package dev.pgo.diff.runs;

import dev.pgo.diff.ProfileDiff;
import dev.pgo.diff.evidence.CannotTell;
import dev.pgo.diff.evidence.CannotTell.Reason;
import dev.pgo.diff.internal.tests.TestComparison;
import dev.pgo.format.ProfileSource;
import dev.pgo.format.support.ProfileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Two sets of runs, compared against their own run-to-run spread. Each profile is one observation, even if it is a merge
 * of many runs: counts within a profile are not independent samples.
 *
 * @param pooled the comparison of the sum of A's runs with the sum of B's
 * @param runsA how many profiles A has, empty ones included
 * @param runsB the same for B
 * @param emptyRuns the names of the profiles without counts, which take no part in the test
 * @param significance null unless each side has {@link #MIN_RUNS} runs of one workload, with counts
 * @param whyNoSignificance null if there is a significance
 * @param mixtures the signs that a side holds runs of several builds or commands
 * @param tests the comparison test by test, which is not API; null unless every run was collected with {@code --tests}
 */
public record SetComparison(
        ProfileDiff pooled,
        int runsA,
        int runsB,
        List<String> emptyRuns,
        @Nullable Significance significance,
        @Nullable CannotTell whyNoSignificance,
        List<Mixture> mixtures,
        @Nullable TestComparison tests) {

    /** The fewest runs a side needs. Three a side can be split in only ten ways, so no p-value could be below 0.1. */
    public static final int MIN_RUNS = 4;

    /** Copies the lists. */
    public SetComparison {
        emptyRuns = List.copyOf(emptyRuns);
        mixtures = List.copyOf(mixtures);
    }

    /**
     * Compares two sets of runs whole and per run. A {@link Comparer} has more options.
     *
     * @throws ProfileException if a run is bad, or they are of several toolchains
     */
    public static SetComparison of(String nameA, List<ProfileSource> a, String nameB, List<ProfileSource> b) {
        return new Comparer().compare(nameA, a, nameB, b);
    }

    /** Returns this comparison with the compiler's logs, as {@link ProfileDiff#withDecisions} reads them. */
    public SetComparison withDecisions(Path logA, Path logB) {
        return new SetComparison(
                pooled.withDecisions(logA, logB),
                runsA,
                runsB,
                emptyRuns,
                significance,
                whyNoSignificance,
                mixtures,
                tests);
    }

    static SetComparison of(RunSet a, RunSet b, @Nullable TestComparison tests) {
        ProfileDiff pooled = ProfileDiff.ofSums(a.pooled, a.costs, b.pooled, b.costs);
        Significance significance = null;
        CannotTell whyNoSignificance;
        int countedA = a.survey.withCounts().size();
        int countedB = b.survey.withCounts().size();
        if (Math.min(countedA, countedB) < MIN_RUNS) {
            whyNoSignificance = CannotTell.because(Reason.FEW_RUNS, (countedA <= countedB ? a : b).pooled.name());
        } else {
            SignificanceAnalysis analysis = new SignificanceAnalysis(a.survey, b.survey);
            whyNoSignificance = analysis.unlikeRuns(pooled.a(), true)
                    .or(() -> analysis.unlikeRuns(pooled.b(), false))
                    .orElse(null);
            significance = whyNoSignificance == null ? analysis.test() : null;
        }
        List<String> empty = new ArrayList<>(a.survey.emptyNames());
        empty.addAll(b.survey.emptyNames());
        List<Mixture> mixtures = new ArrayList<>(a.mixtures);
        mixtures.addAll(b.mixtures);
        return new SetComparison(pooled, a.files, b.files, empty, significance, whyNoSignificance, mixtures, tests);
    }
}
