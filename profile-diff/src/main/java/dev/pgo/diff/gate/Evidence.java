package dev.pgo.diff.gate;

import dev.pgo.diff.ProfileDiff;
import dev.pgo.diff.evidence.CannotTell;
import dev.pgo.diff.evidence.CannotTell.Reason;
import dev.pgo.diff.internal.tests.Amount;
import dev.pgo.diff.internal.tests.TestChange;
import dev.pgo.diff.internal.tests.TestComparison;
import dev.pgo.diff.internal.tests.TestVerdict;
import dev.pgo.diff.internal.work.Cost;
import dev.pgo.diff.internal.work.RunConditions;
import dev.pgo.diff.runs.Mixture;
import dev.pgo.diff.runs.SetComparison;
import dev.pgo.diff.score.Side;
import dev.pgo.diff.score.Status;
import dev.pgo.diff.work.WorkDiff;
import dev.pgo.diff.work.WorkDiff.Growth;
import dev.pgo.format.model.Conditions;
import dev.pgo.format.model.Conditions.Ending;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The one place that decides whether a comparison is evidence for a gate. */
final class Evidence {
    private Evidence() {}

    /** Returns why a gate can neither pass nor fail, if that is so. */
    static Optional<CannotTell> missing(Gate gate, SetComparison comparison) {
        ProfileDiff diff = comparison.pooled();
        TestComparison tests = comparison.tests();
        TestVerdict verdict = gate.verdict(tests);
        if (tests != null && verdict != null) {
            return forTests(diff, tests, verdict);
        }
        return switch (gate.kind()) {
            // The overlap with an empty profile is defined: it is 0.
            case OVERLAP, ALIGNED_OVERLAP -> Optional.empty();
            case WORK_GROWTH -> empty(diff).or(() -> leftovers(comparison)).or(() -> forWork(diff, gate.limit()));
            case ALLOCATION_GROWTH ->
                empty(diff).or(() -> leftovers(comparison)).or(() -> forAllocation(diff, gate.limit()));
            case SKEW -> empty(diff).or(() -> strangers(diff));
            case FLIPS -> empty(diff).or(() -> forFlips(diff));
            case SIGNIFICANT ->
                empty(diff)
                        .or(() -> leftovers(comparison))
                        .or(() -> Optional.ofNullable(comparison.whyNoSignificance()));
        };
    }

    private static Optional<CannotTell> empty(ProfileDiff diff) {
        Side side = diff.a().isEmpty() ? diff.a() : diff.b();
        return side.isEmpty() ? Optional.of(CannotTell.because(Reason.EMPTY, side.name())) : Optional.empty();
    }

    /** Runs that an older build left in a folder water a change down. */
    private static Optional<CannotTell> leftovers(SetComparison comparison) {
        return comparison.mixtures().stream()
                .filter(mixture -> mixture.kind() == Mixture.Kind.BUILDS)
                .findFirst()
                .map(mixture ->
                        CannotTell.because(Reason.MIXED_BUILDS, mixture.first(), mixture.second(), mixture.method()));
    }

    /** No method is skewed between two programs that share none, which says nothing. */
    private static Optional<CannotTell> strangers(ProfileDiff diff) {
        boolean paired = Stream.of(Status.MATCHED, Status.SKEWED, Status.RENAMED)
                .anyMatch(status -> diff.tally(status).methods() > 0);
        return paired
                ? Optional.empty()
                : Optional.of(CannotTell.because(
                        Reason.NOTHING_IN_COMMON, diff.a().name(), diff.b().name()));
    }

    private static Optional<CannotTell> forWork(ProfileDiff diff, double limit) {
        WorkDiff work = diff.work();
        return work.whyNoTotal()
                .or(work::conflict)
                .or(() -> noJdk(diff))
                .or(() -> noisy(diff, work.total().orElseThrow(), limit));
    }

    /** Without the JDK's allocations, the program's own can fail the gate. They pass it only if no count changed. */
    private static Optional<CannotTell> forAllocation(ProfileDiff diff, double limit) {
        WorkDiff work = diff.work();
        return work.whyNoAllocation().or(work::conflict).or(() -> {
            Growth growth = work.allocation().orElseThrow();
            boolean plain = growth.ratio() - 1 > limit || !diff.details().anyRecordDiffers();
            return noJdk(diff).filter(why -> !plain).or(() -> noisy(diff, growth, limit));
        });
    }

    /** One test that grew for certain fails the gate, whatever is unknown of the others. */
    private static Optional<CannotTell> forTests(ProfileDiff diff, TestComparison tests, TestVerdict verdict) {
        List<Cost> a = List.of(Cost.of(diff.a().name(), diff.a().profile()));
        List<Cost> b = List.of(Cost.of(diff.b().name(), diff.b().profile()));
        Optional<CannotTell> why = (verdict.amount() == Amount.WORK
                        ? diff.work().whyNoTotal()
                        : diff.work().whyNoAllocation())
                .or(new RunConditions(diff.details().join(), a, b)::jdks);
        if (why.isPresent() || !verdict.causes().isEmpty()) {
            return why;
        }
        List<String> unconfirmed = verdict.with(TestChange.Status.UNCONFIRMED).stream()
                .map(TestChange::name)
                .toList();
        if (!unconfirmed.isEmpty()) {
            return Optional.of(new CannotTell(Reason.UNCONFIRMED_TESTS, unconfirmed, Double.NaN, List.of()));
        }
        return lostTests(diff.a(), verdict.added(), tests.anyFailedInA())
                .or(() -> lostTests(diff.b(), verdict.removed(), tests.anyFailedInB()))
                .or(() -> verdict.judged().isEmpty()
                        ? Optional.of(CannotTell.because(
                                Reason.NO_COMMON_TESTS,
                                diff.a().name(),
                                diff.b().name()))
                        : Optional.empty());
    }

    /** A failed test explains a failed command. Without one, tests that are missing were lost to a crash. */
    private static Optional<CannotTell> lostTests(Side side, List<String> missing, boolean anyFailed) {
        Conditions conditions = Conditions.of(side.header());
        boolean unexplained = conditions.endings().stream()
                .anyMatch(ending -> !ending.succeeded() && (!anyFailed || ending.kind() == Ending.Kind.JVM_LOST));
        return unexplained && !missing.isEmpty()
                ? Optional.of(new CannotTell(Reason.ENDED_EARLY, List.of(side.name()), Double.NaN, List.of(conditions)))
                : Optional.empty();
    }

    private static Optional<CannotTell> noJdk(ProfileDiff diff) {
        return diff.work().countsJdk()
                ? Optional.empty()
                : Optional.of(CannotTell.because(Reason.NO_JDK, diff.a().name()));
    }

    private static Optional<CannotTell> noisy(ProfileDiff diff, Growth growth, double limit) {
        return growth.interval()
                .filter(range -> range.low() - 1 < limit && limit + Gate.ROUNDING < range.high() - 1)
                .map(range -> CannotTell.because(
                        Reason.NOISY_RUNS,
                        range.high() - 1,
                        diff.a().name(),
                        diff.b().name()));
    }

    /** Logs, and a flip that is sure, are evidence however few the samples are. */
    private static Optional<CannotTell> forFlips(ProfileDiff diff) {
        return diff.decisions().isPresent() || !diff.flipsThatMatter().isEmpty()
                ? Optional.empty()
                : diff.details().tooFewSamples();
    }
}
