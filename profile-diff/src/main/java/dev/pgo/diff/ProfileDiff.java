package dev.pgo.diff;

import dev.pgo.diff.internal.flip.Doubts;
import dev.pgo.diff.internal.flip.FlipFinder;
import dev.pgo.diff.internal.log.LogComparer;
import dev.pgo.diff.internal.memory.MemoryComparer;
import dev.pgo.diff.internal.score.Changes;
import dev.pgo.diff.internal.score.Join;
import dev.pgo.diff.internal.score.MethodTable;
import dev.pgo.diff.internal.score.Scores;
import dev.pgo.diff.internal.score.SiteScores;
import dev.pgo.diff.match.Status;
import dev.pgo.diff.result.Cause;
import dev.pgo.diff.result.Decisions;
import dev.pgo.diff.result.Finding;
import dev.pgo.diff.result.Flip;
import dev.pgo.diff.result.MemoryDiff;
import dev.pgo.diff.result.MethodChange;
import dev.pgo.diff.result.MethodOverlay;
import dev.pgo.diff.result.Move;
import dev.pgo.diff.result.SamplingGap;
import dev.pgo.diff.result.Side;
import dev.pgo.diff.result.Tally;
import dev.pgo.diff.summary.Calls;
import dev.pgo.diff.work.Cost;
import dev.pgo.diff.work.WorkDiff;
import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.SiteKind;
import dev.pgo.format.model.Unreachable;
import dev.pgo.format.sum.HeaderSum;
import dev.pgo.format.support.ProfileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The comparison of two profiles, A (before) and B (after). Immutable and safe to share between threads.
 *
 * <p>Making one pairs the methods and scores them in a pass over the counters. All else is worked out when first asked
 * for, so {@code ProfileDiff.of(a, b).overlap()} is cheap enough to call for every pair of many runs.
 */
public final class ProfileDiff {
    private final Side a;
    private final Side b;
    private final Join join;
    private final Scores scores;
    private final List<Cost> costsA;
    private final List<Cost> costsB;
    private final @Nullable Decisions decisions;
    private int recordsThatDiffer = -1;
    private @Nullable Changes changes;
    private @Nullable Map<SiteKind, Double> siteOverlap;
    private @Nullable List<Flip> flips;
    private @Nullable MemoryDiff memory;
    private @Nullable Map<SiteKind, Double> alignedSiteOverlap;
    private @Nullable WorkDiff work;

    private ProfileDiff(
            String nameA, Profile profileA, List<Cost> costsA, String nameB, Profile profileB, List<Cost> costsB) {
        HeaderSum.requireComparable(nameA, profileA.header(), nameB, profileB.header());
        this.costsA = List.copyOf(costsA);
        this.costsB = List.copyOf(costsB);
        join = new Join(new MethodTable(profileA), new MethodTable(profileB), Cost.operationsRatio(costsA, costsB));
        a = join.a().describe(nameA);
        b = join.b().describe(nameB);
        scores = new Scores(join);
        decisions = null;
    }

    private ProfileDiff(ProfileDiff diff, Decisions decisions) {
        a = diff.a;
        b = diff.b;
        join = diff.join;
        scores = diff.scores;
        costsA = diff.costsA;
        costsB = diff.costsB;
        this.decisions = decisions;
    }

    /**
     * Reads and compares two profiles.
     *
     * @throws ProfileException if one cannot be read, or they come from different toolchains
     */
    public static ProfileDiff of(ProfileSource a, ProfileSource b) {
        return ofSums(a, List.of(), b, List.of());
    }

    /** Compares two sums of runs, given what each run cost. Without costs, a sum counts as one observation. */
    public static ProfileDiff ofSums(ProfileSource a, List<Cost> costsA, ProfileSource b, List<Cost> costsB) {
        return new ProfileDiff(a.name(), a.read(), costsA, b.name(), b.read(), costsB);
    }

    /**
     * Compares two profiles, which it calls A and B.
     *
     * @throws ProfileException if they come from different toolchains
     */
    public static ProfileDiff of(Profile a, Profile b) {
        return new ProfileDiff("A", a, List.of(), "B", b, List.of());
    }

    /** Returns the first profile's name, size and header. */
    public Side a() {
        return a;
    }

    /** Returns the second profile's name, size and header. */
    public Side b() {
        return b;
    }

    /** Returns Σ min(aᵢ/A, bᵢ/B) over the counters of matched methods: 1 for equal shapes, 0 if a side is empty. */
    public double overlap() {
        return scores.overlap();
    }

    /** Returns the overlap with the aligned counters of skewed and renamed methods counted too. */
    public double alignedOverlap() {
        return changeList().alignedOverlap();
    }

    /** Returns the unweighted mean of the overlap within each matched method; 0 if there is none or a side is empty. */
    public double meanMethodOverlap() {
        return scores.meanMethodOverlap();
    }

    /**
     * Returns the overlap of (method, site, value) counts, for each kind of site that saw anything. The two memory
     * kinds are there only if both profiles measured memory.
     */
    public synchronized Map<SiteKind, Double> siteOverlap() {
        if (siteOverlap == null) {
            siteOverlap = SiteScores.overlaps(join, false);
        }
        return siteOverlap;
    }

    /** Returns {@link #siteOverlap()} with the aligned sites of skewed and renamed methods counted too. */
    public synchronized Map<SiteKind, Double> alignedSiteOverlap() {
        if (alignedSiteOverlap == null) {
            boolean edited =
                    tally(Status.SKEWED).methods() + tally(Status.RENAMED).methods() > 0;
            alignedSiteOverlap = edited ? SiteScores.overlaps(join, true) : siteOverlap();
        }
        return alignedSiteOverlap;
    }

    /** Returns the number, shares and distance of the methods of one status, whether they ran or not. */
    public Tally tally(Status status) {
        return scores.tally(status);
    }

    /** Returns the number, shares and distance of the methods of one cause: where the missing overlap went. */
    public Tally tally(Cause cause) {
        return changeList().tally(cause);
    }

    /**
     * Returns the methods with a distance above 0, largest first. The distances add up to 1 − overlap, unless both
     * sides are empty. The list is sorted and filled as it is read, so its size and first few elements cost little.
     */
    public List<MethodChange> changes() {
        return changeList().largestFirst();
    }

    /**
     * Returns the same methods as findings about behaviour: by falling aligned distance, so that an edit that changed
     * nothing else comes last, and with moved code beside the method that it left or joined.
     */
    public List<Finding> findings() {
        return changeList().findings();
    }

    /** Returns the methods that were extracted from an edited method, or inlined into one. */
    public List<Move> moves() {
        return join.moves().all();
    }

    /** Returns every method that has counters, changed or not: A's by name, and then those that only B has. */
    public List<MethodChange> methods() {
        return changeList().all();
    }

    /** Returns the alignment and the paired sites of one of this comparison's methods. */
    public MethodOverlay overlay(MethodChange change) {
        return join.overlay(change);
    }

    /**
     * Returns the decisions that a compiler would take differently, thin and cold ones included, by falling stake.
     * There are none if a side is empty.
     */
    public synchronized List<Flip> flips() {
        if (flips == null) {
            flips = FlipFinder.find(join, true);
        }
        return flips;
    }

    /** Returns the flips that are neither thin nor cold. It is quicker than {@link #flips()}: it skips cold methods. */
    public List<Flip> flipsThatMatter() {
        return FlipFinder.find(join, false);
    }

    /**
     * Returns this comparison with what the compiler really did with each profile. A log is a file or a folder of them:
     * LLVM's optimisation records, the output of Go's compiler, or a JFR recording.
     *
     * @throws ProfileException if a log cannot be read, or lacks the decisions
     */
    public ProfileDiff withDecisions(Path logA, Path logB) {
        return new ProfileDiff(this, LogComparer.compare(join, logA, logB));
    }

    /** Returns how the logs differ, if {@link #withDecisions} gave some. */
    public Optional<Decisions> decisions() {
        return Optional.ofNullable(decisions);
    }

    /** Returns the methods of one of the two sides that have a count which no run could reach. */
    @SuppressWarnings("ReferenceEquality") // The first use of a record's equals adds 15 ms to a command.
    public List<String> unreachable(Side side) {
        boolean isA = side == a || (side != b && side.equals(a));
        return Unreachable.in((isA ? join.a() : join.b()).profile());
    }

    /** Returns how many methods that ran have other records. Only equal records are sure to give equal code. */
    public synchronized int recordsThatDiffer() {
        if (recordsThatDiffer < 0) {
            recordsThatDiffer = Doubts.recordsThatDiffer(join);
        }
        return recordsThatDiffer;
    }

    /** Returns how much of the gap sampling alone would give, if both profiles have samples. */
    public Optional<SamplingGap> samplingGap() {
        boolean applies = b.header().toolchain().sampled() && !join.hasEmptySide();
        return applies ? Optional.of(Doubts.samplingGap(join)) : Optional.empty();
    }

    /** Returns how the use of memory changed, if both profiles measured it. */
    public synchronized Optional<MemoryDiff> memory() {
        if (memory == null && a.header().memory() && b.header().memory()) {
            memory = MemoryComparer.compare(join);
        }
        return Optional.ofNullable(memory);
    }

    /** Returns how the work and the allocated bytes changed, or why the profiles cannot tell. */
    public synchronized WorkDiff work() {
        if (work == null) {
            Profile before = join.a().profile();
            Profile after = join.b().profile();
            work = new WorkDiff(
                    before,
                    costsA.isEmpty() ? List.of(Cost.of(a.name(), before)) : costsA,
                    after,
                    costsB.isEmpty() ? List.of(Cost.of(b.name(), after)) : costsB,
                    join.pairing(),
                    this::moves);
        }
        return work;
    }

    /** Returns who calls whom on one side, {@link #a()} or {@link #b()}, and where its work goes. */
    public Calls calls(Side side) {
        return new Calls((side.equals(a) ? join.a() : join.b()).profile());
    }

    private synchronized Changes changeList() {
        if (changes == null) {
            changes = new Changes(join, scores);
        }
        return changes;
    }
}
