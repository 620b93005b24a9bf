package dev.pgo.report.internal.section;

import dev.pgo.diff.ProfileDiff;
import dev.pgo.diff.gate.Gate;
import dev.pgo.diff.gate.GateResult;
import dev.pgo.diff.runs.SetComparison;
import dev.pgo.diff.runs.Significance;
import java.util.List;

/** What a part of a diff is about. A diff leads with one topic, and its next step looks into that topic's first row. */
public enum Topic {
    WORK,
    ALLOCATION,
    /** The methods that moved beyond run-to-run noise. */
    NOISE,
    /** The methods that behave differently, with old and new code laid over each other. */
    CHANGES,
    /** The methods that cost overlap, where edited code counts as lost. */
    OVERLAP,
    EDITS,
    DECISIONS;

    /** Returns the topic of the first gate that failed, or else of the first gate, or else the one with the most news. */
    public static Topic leading(SetComparison comparison, List<GateResult> gates) {
        if (!gates.isEmpty()) {
            GateResult first =
                    gates.stream().filter(gate -> !gate.passed()).findFirst().orElse(gates.get(0));
            return of(first.gate().kind());
        }
        ProfileDiff diff = comparison.pooled();
        Significance significance = comparison.significance();
        if (diff.decisions().isPresent()) {
            return DECISIONS;
        } else if (comparison.tests() != null
                || (diff.work().total().isPresent() && diff.work().isSameJob())) {
            return WORK;
        }
        return significance != null && !significance.moved().isEmpty() ? NOISE : CHANGES;
    }

    /** Returns the topic that explains a gate. */
    static Topic of(Gate.Kind gate) {
        return switch (gate) {
            case OVERLAP -> OVERLAP;
            case ALIGNED_OVERLAP -> CHANGES;
            case WORK_GROWTH -> WORK;
            case ALLOCATION_GROWTH -> ALLOCATION;
            case SKEW -> EDITS;
            case FLIPS -> DECISIONS;
            case SIGNIFICANT -> NOISE;
        };
    }
}
