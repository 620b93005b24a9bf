package dev.pgo.diff.runs;

import dev.pgo.diff.decisions.Flip;
import dev.pgo.format.ProfileSource;
import dev.pgo.format.support.ProfileException;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How far the runs of one workload differ. The <em>typical run</em> gives each counter its median share.
 *
 * @param runs in the order in which they began, or as given if one has no time
 * @param identical whether every run has the same counts and histograms; methods that never ran make no difference
 * @param minOverlap the lowest overlap between two runs of the matrix
 * @param medianOverlap the median overlap between two runs that have counts; of many runs, those of an even sample
 * @param unstable the methods that vary, largest distance first
 * @param decisions the compiler decisions that vary, most counts at stake first
 * @param outliers in run order; with fewer than {@link #MIN_RUNS_FOR_OUTLIERS} runs that have counts, only empty ones
 */
public record Stability(
        List<Run> runs,
        boolean identical,
        double minOverlap,
        double medianOverlap,
        Matrix matrix,
        List<UnstableMethod> unstable,
        List<UnstableDecision> decisions,
        List<Outlier> outliers) {

    /** With fewer runs than this, none can be told from the rest. */
    public static final int MIN_RUNS_FOR_OUTLIERS = 3;

    /**
     * One input.
     *
     * @param time when it began, if known
     * @param total the sum of its counters; 0 for an empty run, whose overlap with anything is 0
     * @param distance 1 − its overlap with the typical run
     */
    public record Run(String name, @Nullable Instant time, double total, double distance) {}

    /**
     * The overlap of each run with each other. Of too many runs it holds an even sample and the farthest ones.
     *
     * @param runs rising indices into {@link Stability#runs()}
     * @param overlaps one row and one column for each of them
     */
    public record Matrix(List<Integer> runs, List<List<Double>> overlaps) {}

    /**
     * A method whose part of the profile varies.
     *
     * @param source its source file, or empty
     * @param line its first source line, or 0
     * @param distance its mean distance from the typical run, apart from what other methods' changes do to its share
     * @param minShare its lowest share of a run
     * @param maxShare its highest share of a run
     * @param runs in how many runs it ran
     */
    public record UnstableMethod(
            String name, String source, int line, double distance, double minShare, double maxShare, int runs) {}

    /**
     * A compiler decision that some runs would have go another way than the run nearest to the typical one. Thin and
     * cold flips do not count.
     *
     * @param flip from that nearest run (a) to the run with most at stake (b)
     * @param runs how many runs flip it
     */
    public record UnstableDecision(Flip flip, int runs) {}

    /**
     * A run that is further from the others than their spread explains.
     *
     * @param run index into {@link Stability#runs()}
     * @param distance 1 − its overlap with the typical run
     * @param methods what makes it so, largest distance first; empty if the run has no counts
     */
    public record Outlier(int run, String name, double distance, List<OddMethod> methods) {
        /** Returns whether this is the first run, which usually means cold caches or one-off set-up. */
        public boolean first() {
            return run == 0;
        }
    }

    /**
     * A method that behaved unusually in an outlier.
     *
     * @param distance from the typical run, apart from what other methods' changes do to its share
     * @param share of the outlier
     * @param typicalShare of the typical run
     */
    public record OddMethod(String name, String source, int line, double distance, double share, double typicalShare) {}

    /** Copies the lists. */
    public Stability {
        runs = List.copyOf(runs);
        unstable = List.copyOf(unstable);
        decisions = List.copyOf(decisions);
        outliers = List.copyOf(outliers);
    }

    /**
     * Analyses runs of one workload. Each is read a few times and only a bounded sample is held, so time grows in step
     * with their number and memory hardly at all.
     *
     * @throws ProfileException if a run is bad, they are of several toolchains, or fewer than two have counts
     */
    public static Stability of(List<ProfileSource> runs) {
        return new StabilityAnalysis(Survey.of(runs)).result();
    }
}
