package dev.pgo.diff.internal;

import dev.pgo.diff.decisions.Flip;
import dev.pgo.diff.evidence.CannotTell;
import dev.pgo.diff.internal.flip.FlipFinder;
import dev.pgo.diff.internal.flip.SampleSize;
import dev.pgo.diff.internal.flip.SamplingGap;
import dev.pgo.diff.internal.score.ChangedRecords;
import dev.pgo.diff.internal.score.Changes;
import dev.pgo.diff.internal.score.Finding;
import dev.pgo.diff.internal.score.Join;
import dev.pgo.diff.internal.score.MethodOverlay;
import dev.pgo.diff.internal.score.Move;
import dev.pgo.diff.internal.score.Scores;
import dev.pgo.diff.internal.score.SiteScores;
import dev.pgo.diff.score.Cause;
import dev.pgo.diff.score.MethodChange;
import dev.pgo.diff.score.MethodChange.Tally;
import dev.pgo.diff.score.Side;
import dev.pgo.diff.score.Status;
import dev.pgo.format.model.SiteKind;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The paired profiles behind a {@code ProfileDiff}, and what only reports ask of them. Each is worked out once, on demand. */
public final class DiffDetails {
    private final Join join;
    private final Side a;
    private final Side b;
    private final Scores scores;
    private int recordsThatDiffer = -1;
    private @Nullable Changes changes;
    private @Nullable Map<SiteKind, Double> siteOverlap;
    private @Nullable Map<SiteKind, Double> alignedSiteOverlap;
    private @Nullable List<Flip> flipsThatMatter;
    private @Nullable List<Flip> flips;
    private @Nullable List<Finding> findings;

    /** Scores the pairs, in one pass over their counters. */
    public DiffDetails(Join join, Side a, Side b) {
        this.a = a;
        this.b = b;
        this.join = join;
        scores = new Scores(join);
    }

    public Join join() {
        return join;
    }

    public Scores scores() {
        return scores;
    }

    public synchronized Changes changes() {
        if (changes == null) {
            changes = new Changes(join, scores);
        }
        return changes;
    }

    public synchronized List<Flip> flips() {
        if (flips == null) {
            flips = FlipFinder.find(join, true);
        }
        return flips;
    }

    public synchronized List<Flip> flipsThatMatter() {
        if (flipsThatMatter == null) {
            flipsThatMatter = FlipFinder.find(join, false);
        }
        return flipsThatMatter;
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
            boolean edited = scores.tally(Status.SKEWED).methods()
                            + scores.tally(Status.RENAMED).methods()
                    > 0;
            alignedSiteOverlap = edited ? SiteScores.overlaps(join, true) : siteOverlap();
        }
        return alignedSiteOverlap;
    }

    /** Returns the number, shares and distance of the methods of one cause: where the missing overlap went. */
    public Tally tally(Cause cause) {
        return changes().tally(cause);
    }

    /**
     * Returns the changed methods as findings about behaviour: by falling aligned distance, so that an edit that changed
     * nothing else comes last, and with moved code beside the method that it left or joined.
     */
    public synchronized List<Finding> findings() {
        if (findings == null) {
            findings = changes().findings();
        }
        return findings;
    }

    /** Returns the methods that were extracted from an edited method, or inlined into one. */
    public List<Move> moves() {
        return join.moves().all();
    }

    /** Returns the alignment and the paired sites of one of this comparison's methods. */
    public MethodOverlay overlay(MethodChange change) {
        return join.overlay(change);
    }

    /** Returns how many methods that ran have other records. Only equal records are sure to give equal code. */
    public synchronized int recordsThatDiffer() {
        if (recordsThatDiffer < 0) {
            recordsThatDiffer = ChangedRecords.count(join, Integer.MAX_VALUE);
        }
        return recordsThatDiffer;
    }

    /** Returns whether {@link #recordsThatDiffer()} is above zero, which is quicker to find. */
    public boolean anyRecordDiffers() {
        return ChangedRecords.count(join, 1) > 0;
    }

    /** Returns that the profiles differ, but have too few samples to tell whether that is chance. */
    public Optional<CannotTell> tooFewSamples() {
        boolean applies = !join.hasEmptySide() && anyRecordDiffers();
        return applies ? SampleSize.tooSmall(a, b, this::flips) : Optional.empty();
    }

    /** Returns how much of the gap sampling alone would give, if both profiles have samples. */
    public Optional<SamplingGap> samplingGap() {
        boolean applies = join.b().header().toolchain().sampled() && !join.hasEmptySide();
        return applies ? Optional.of(SamplingGap.of(join)) : Optional.empty();
    }
}
