package dev.pgo.diff.gate;

import dev.pgo.diff.ProfileDiff;
import dev.pgo.diff.evidence.CannotTell;
import dev.pgo.diff.gate.GateResult.Outcome;
import dev.pgo.diff.internal.tests.Amount;
import dev.pgo.diff.internal.tests.TestComparison;
import dev.pgo.diff.internal.tests.TestVerdict;
import dev.pgo.diff.runs.SetComparison;
import dev.pgo.diff.runs.Significance;
import dev.pgo.diff.score.Status;
import dev.pgo.diff.work.WorkDiff.Growth;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One check of a comparison. Limits are fractions. A gate passes, fails, or cannot tell.
 *
 * <pre>{@code
 * boolean ok = Gate.maxWorkGrowth(0.05).check(comparison).passed();
 * }</pre>
 */
public final class Gate {
    /** A sum or ratio may be this far off through rounding alone, and equal profiles must pass the tightest limit. */
    static final double ROUNDING = 1e-12;

    /** What a gate looks at. More may come. */
    public enum Kind {
        OVERLAP,
        ALIGNED_OVERLAP,
        WORK_GROWTH,
        ALLOCATION_GROWTH,
        SKEW,
        FLIPS,
        SIGNIFICANT
    }

    private final Kind kind;
    private final double limit;

    private Gate(Kind kind, double limit) {
        if (!(limit >= 0)) {
            throw new IllegalArgumentException("a gate cannot have the limit " + limit);
        }
        this.kind = kind;
        this.limit = limit;
    }

    /** Fails if the overlap is below the limit. */
    public static Gate minOverlap(double limit) {
        return new Gate(Kind.OVERLAP, limit);
    }

    /** Fails if the aligned overlap is below the limit. */
    public static Gate minAlignedOverlap(double limit) {
        return new Gate(Kind.ALIGNED_OVERLAP, limit);
    }

    /** Fails if B's mean work exceeds A's by more than the limit, or with {@code --tests} if any test's does. */
    public static Gate maxWorkGrowth(double limit) {
        return new Gate(Kind.WORK_GROWTH, limit);
    }

    /** Fails if the bytes that B allocates on the heap exceed A's by more than the limit, or any test's do. */
    public static Gate maxAllocationGrowth(double limit) {
        return new Gate(Kind.ALLOCATION_GROWTH, limit);
    }

    /** Fails if a method has another schema. */
    public static Gate noSkew() {
        return new Gate(Kind.SKEW, 0);
    }

    /** Fails if a decision that matters flips: by the compiler's logs if the comparison has them, or else by the model. */
    public static Gate noFlips() {
        return new Gate(Kind.FLIPS, 0);
    }

    /** Fails if the sets of runs differ beyond their noise. */
    public static Gate notSignificant() {
        return new Gate(Kind.SIGNIFICANT, Significance.LEVEL);
    }

    /** Returns what it looks at. */
    public Kind kind() {
        return kind;
    }

    /** Returns the least overlap, or the most growth or findings, that passes; or the p-value that fails. */
    public double limit() {
        return limit;
    }

    /** Checks a comparison. */
    public GateResult check(SetComparison comparison) {
        return Evidence.missing(this, comparison).map(this::cannotTell).orElseGet(() -> judge(comparison));
    }

    /** Returns what this gate makes of each test, if there are tests and it is a gate of growth. */
    @Nullable
    TestVerdict verdict(@Nullable TestComparison tests) {
        return tests == null || (kind != Kind.WORK_GROWTH && kind != Kind.ALLOCATION_GROWTH)
                ? null
                : tests.judge(kind == Kind.WORK_GROWTH ? Amount.WORK : Amount.BYTES, limit);
    }

    private GateResult judge(SetComparison comparison) {
        TestVerdict tests = verdict(comparison.tests());
        if (tests != null) {
            return result(tests.largestGrowth(), tests.causes().isEmpty());
        }
        ProfileDiff diff = comparison.pooled();
        return switch (kind) {
            case OVERLAP -> atLeast(diff.overlap(), diff);
            case ALIGNED_OVERLAP -> atLeast(diff.alignedOverlap(), diff);
            case WORK_GROWTH -> growth(diff.work().total().orElseThrow());
            case ALLOCATION_GROWTH -> growth(diff.work().allocation().orElseThrow());
            case SKEW -> none(diff.tally(Status.SKEWED).methods());
            case FLIPS ->
                none(diff.decisions()
                        .map(logs -> logs.thatMatter().size())
                        .orElseGet(() -> diff.flipsThatMatter().size()));
            case SIGNIFICANT -> {
                Significance significance = Objects.requireNonNull(comparison.significance());
                yield result(significance.pValue(), !significance.significant());
            }
        };
    }

    private GateResult atLeast(double overlap, ProfileDiff diff) {
        return result(
                overlap,
                overlap >= limit - ROUNDING && !diff.a().isEmpty() && !diff.b().isEmpty());
    }

    private GateResult none(int findings) {
        return result(findings, findings == 0);
    }

    private GateResult growth(Growth growth) {
        return result(growth.ratio() - 1, growth.ratio() - 1 <= limit + ROUNDING);
    }

    private GateResult result(double value, boolean passes) {
        return new GateResult(this, passes ? Outcome.PASSED : Outcome.FAILED, value, null);
    }

    private GateResult cannotTell(CannotTell why) {
        return new GateResult(this, Outcome.CANNOT_TELL, Double.NaN, why);
    }
}
