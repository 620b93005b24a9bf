package dev.pgo.diff;

import dev.pgo.diff.decisions.Decisions;
import dev.pgo.diff.decisions.Flip;
import dev.pgo.diff.internal.DiffDetails;
import dev.pgo.diff.internal.compilerlog.LogComparer;
import dev.pgo.diff.internal.memory.MemoryComparer;
import dev.pgo.diff.internal.score.Join;
import dev.pgo.diff.internal.score.MethodTable;
import dev.pgo.diff.internal.work.Cost;
import dev.pgo.diff.score.MethodChange;
import dev.pgo.diff.score.MethodChange.Tally;
import dev.pgo.diff.score.Side;
import dev.pgo.diff.score.Status;
import dev.pgo.diff.work.MemoryDiff;
import dev.pgo.diff.work.WorkDiff;
import dev.pgo.format.ProfileSource;
import dev.pgo.format.internal.place.Places;
import dev.pgo.format.internal.sum.HeaderSum;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.SiteKind;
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
    private final DiffDetails details;
    private final List<Cost> costsA;
    private final List<Cost> costsB;
    private final @Nullable Decisions decisions;
    private @Nullable MemoryDiff memory;
    private @Nullable WorkDiff work;

    private ProfileDiff(
            String nameA, Profile profileA, List<Cost> costsA, String nameB, Profile profileB, List<Cost> costsB) {
        HeaderSum.requireComparable(nameA, profileA.header(), nameB, profileB.header());
        this.costsA = List.copyOf(costsA);
        this.costsB = List.copyOf(costsB);
        Join join = new Join(
                new MethodTable(Places.widened(profileA, profileB)),
                new MethodTable(Places.widened(profileB, profileA)),
                Cost.operationsRatio(costsA, costsB));
        a = join.a().describe(nameA);
        b = join.b().describe(nameB);
        details = new DiffDetails(join, a, b);
        decisions = null;
    }

    private ProfileDiff(ProfileDiff diff, Decisions decisions) {
        a = diff.a;
        b = diff.b;
        details = diff.details;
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
        return details.scores().overlap();
    }

    /** Returns the overlap with the aligned counters of skewed and renamed methods counted too. */
    public double alignedOverlap() {
        return details.changes().alignedOverlap();
    }

    /** Returns the unweighted mean of the overlap within each matched method; 0 if there is none or a side is empty. */
    public double meanMethodOverlap() {
        return details.scores().meanMethodOverlap();
    }

    /**
     * Returns the overlap of (method, site, value) counts, for each kind of site that saw anything. The two memory
     * kinds are there only if both profiles measured memory.
     */
    public Map<SiteKind, Double> siteOverlap() {
        return details.siteOverlap();
    }

    /** Returns the number, shares and distance of the methods of one status, whether they ran or not. */
    public Tally tally(Status status) {
        return details.scores().tally(status);
    }

    /**
     * Returns the methods with a distance above 0, largest first. The distances add up to 1 − overlap, unless both
     * sides are empty. The list is sorted and filled as it is read, so its size and first few elements cost little.
     */
    public List<MethodChange> changes() {
        return details.changes().largestFirst();
    }

    /** Returns every method that has counters, changed or not: A's by name, and then those that only B has. */
    public List<MethodChange> methods() {
        return details.changes().all();
    }

    /**
     * Returns the decisions that a compiler would take differently, thin and cold ones included, by falling stake.
     * There are none if a side is empty.
     */
    public List<Flip> flips() {
        return details.flips();
    }

    /** Returns the flips that are neither thin nor cold. It is quicker than {@link #flips()}: it skips cold methods. */
    public List<Flip> flipsThatMatter() {
        return details.flipsThatMatter();
    }

    /**
     * Returns this comparison with what the compiler really did with each profile. A log is a file or a folder of them:
     * LLVM's optimisation records, the output of Go's compiler, or a JFR recording.
     *
     * @throws ProfileException if a log cannot be read, or lacks the decisions
     */
    public ProfileDiff withDecisions(Path logA, Path logB) {
        return new ProfileDiff(this, LogComparer.compare(details.join(), logA, logB));
    }

    /** Returns how the logs differ, if {@link #withDecisions} gave some. */
    public Optional<Decisions> decisions() {
        return Optional.ofNullable(decisions);
    }

    /** Returns how the use of memory changed, if both profiles measured it. */
    public synchronized Optional<MemoryDiff> memory() {
        if (memory == null && a.header().memory() && b.header().memory()) {
            memory = MemoryComparer.compare(details.join());
        }
        return Optional.ofNullable(memory);
    }

    /** Returns how the work and the allocated bytes changed, or why the profiles cannot tell. */
    public synchronized WorkDiff work() {
        if (work == null) {
            work = new WorkDiff(
                    details.join(),
                    costsA.isEmpty() ? List.of(Cost.of(a.name(), a.profile())) : costsA,
                    costsB.isEmpty() ? List.of(Cost.of(b.name(), b.profile())) : costsB);
        }
        return work;
    }

    /** Returns what pgo's own reports need beyond the above. It is not API. */
    public DiffDetails details() {
        return details;
    }
}
