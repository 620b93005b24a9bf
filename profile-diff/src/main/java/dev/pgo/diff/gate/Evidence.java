package dev.pgo.diff.gate;

import dev.pgo.diff.ProfileDiff;
import dev.pgo.diff.evidence.CannotTell;
import dev.pgo.diff.evidence.CannotTell.Reason;
import dev.pgo.diff.runs.SetComparison;
import dev.pgo.diff.score.Side;
import java.util.Optional;

/** The one place that decides whether a comparison is evidence for a gate. */
final class Evidence {
    private Evidence() {}

    /** Returns why a gate of some kind can neither pass nor fail, if that is so. */
    static Optional<CannotTell> missing(Gate.Kind kind, SetComparison comparison) {
        ProfileDiff diff = comparison.pooled();
        return switch (kind) {
            // The overlap with an empty profile is defined: it is 0.
            case OVERLAP, ALIGNED_OVERLAP -> Optional.empty();
            case WORK_GROWTH -> empty(diff).or(diff.work()::whyNoTotal);
            case ALLOCATION_GROWTH -> empty(diff).or(diff.work()::whyNoAllocation);
            case SKEW, FLIPS -> empty(diff);
            case SIGNIFICANT -> empty(diff).or(() -> fewRuns(comparison));
        };
    }

    private static Optional<CannotTell> empty(ProfileDiff diff) {
        Side side = diff.a().isEmpty() ? diff.a() : diff.b();
        return side.isEmpty() ? Optional.of(CannotTell.because(Reason.EMPTY, side.name())) : Optional.empty();
    }

    private static Optional<CannotTell> fewRuns(SetComparison comparison) {
        Side fewer = comparison.runsA() <= comparison.runsB()
                ? comparison.pooled().a()
                : comparison.pooled().b();
        return comparison.significance() == null
                ? Optional.of(CannotTell.because(Reason.FEW_RUNS, fewer.name()))
                : Optional.empty();
    }
}
