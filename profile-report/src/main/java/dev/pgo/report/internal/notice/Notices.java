package dev.pgo.report.internal.notice;

import static dev.pgo.report.internal.words.Numbers.plural;

import dev.pgo.diff.evidence.CannotTell;
import dev.pgo.diff.gate.Gate;
import dev.pgo.diff.gate.GateResult;
import dev.pgo.diff.internal.tests.Amount;
import dev.pgo.diff.internal.tests.TestComparison;
import dev.pgo.diff.runs.Mixture;
import dev.pgo.diff.runs.SetComparison;
import dev.pgo.diff.score.Side;
import dev.pgo.format.support.ProfileException;
import dev.pgo.report.internal.words.CannotTellWords;
import dev.pgo.report.internal.words.Numbers;
import dev.pgo.report.internal.words.TestWords;
import dev.pgo.report.internal.words.WorkWords;
import java.math.BigDecimal;

/** The sentences that go beside a report, such as on standard error. They hold the user's names as they are. */
public final class Notices {
    private Notices() {}

    /** Says why a gate did not pass, naming it by its option of {@code pgo diff}. */
    public static String of(GateResult result, SetComparison comparison) {
        Gate gate = result.gate();
        int decimals = Math.max(2, new BigDecimal(Numbers.limit(gate.limit())).scale() + 1);
        String option = option(gate.kind());
        CannotTell why = result.cannotTell();
        if (why != null) {
            return String.valueOf(refusal(gate, why).getMessage());
        }
        String value = Numbers.decimal(100 * result.value(), decimals) + "%";
        String bound = given(gate);
        String over = Double.isFinite(result.value()) ? " grew by " + value : " grew from none";
        if (gate.kind() == Gate.Kind.WORK_GROWTH || gate.kind() == Gate.Kind.ALLOCATION_GROWTH) {
            Amount amount = gate.kind() == Gate.Kind.WORK_GROWTH ? Amount.WORK : Amount.BYTES;
            TestComparison tests = comparison.tests();
            if (tests != null && !result.passed()) {
                return TestWords.causes(tests.judge(amount, gate.limit())) + " (" + bound + ").";
            }
        }
        return switch (gate.kind()) {
            case OVERLAP, ALIGNED_OVERLAP ->
                "the " + (gate.kind() == Gate.Kind.OVERLAP ? "" : "aligned ") + "overlap is "
                        + Numbers.percent(result.value(), decimals) + ", below " + bound
                        + empty(comparison) + ".";
            case WORK_GROWTH ->
                "the work" + over + ", above " + bound
                        + WorkWords.where(comparison.pooled().work()) + ".";
            case ALLOCATION_GROWTH -> "the allocated bytes" + over + ", above " + bound + ".";
            case SKEW ->
                plural((long) result.value(), "method is", "methods are") + " skewed, that is, edited (" + option
                        + ").";
            case FLIPS ->
                plural((long) result.value(), "decision")
                        + (comparison.pooled().decisions().isPresent()
                                ? " differed, by the compiler's logs ("
                                : " would flip (")
                        + option + ").";
            case SIGNIFICANT ->
                "the runs differ beyond noise, " + Numbers.pValue(result.value()) + " (" + option + ").";
        };
    }

    private static String empty(SetComparison comparison) {
        Side side = comparison.pooled().a().isEmpty()
                ? comparison.pooled().a()
                : comparison.pooled().b();
        return side.isEmpty() ? ": " + side.name() + " is empty" : "";
    }

    /** Returns the error for a gate whose profiles lack what it needs. */
    public static ProfileException refusal(Gate gate, CannotTell why) {
        return new ProfileException(
                option(gate.kind()) + " cannot be checked: " + CannotTellWords.problem(why),
                CannotTellWords.remedy(why));
    }

    /** Returns a gate as its option was given, such as {@code --max-work-growth 5}. */
    public static String given(Gate gate) {
        String option = option(gate.kind());
        return option.contains(" ") ? option : option + " " + Numbers.limit(gate.limit());
    }

    /** Warns of profiles that are taken as runs of one program, and are not. */
    public static String of(Mixture mixture) {
        return WorkWords.mixture(mixture);
    }

    private static String option(Gate.Kind kind) {
        return switch (kind) {
            case OVERLAP -> "--min-overlap";
            case ALIGNED_OVERLAP -> "--min-aligned-overlap";
            case WORK_GROWTH -> "--max-work-growth";
            case ALLOCATION_GROWTH -> "--max-allocation-growth";
            case SKEW -> "--fail-on skew";
            case FLIPS -> "--fail-on flips";
            case SIGNIFICANT -> "--fail-on significant";
        };
    }
}
