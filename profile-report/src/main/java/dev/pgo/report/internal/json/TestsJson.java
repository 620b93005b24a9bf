package dev.pgo.report.internal.json;

import dev.pgo.diff.gate.GateResult;
import dev.pgo.diff.internal.tests.Amount;
import dev.pgo.diff.internal.tests.MeasuredTest;
import dev.pgo.diff.internal.tests.TestChange;
import dev.pgo.diff.internal.tests.TestVerdict;
import dev.pgo.diff.runs.SetComparison;
import dev.pgo.diff.summary.ProfileSummary;
import dev.pgo.format.internal.tests.TestLog;
import dev.pgo.format.internal.tests.TestRun.Outcome;
import dev.pgo.report.internal.section.TestsSection;
import dev.pgo.report.internal.section.View;
import java.util.List;
import java.util.Optional;

/** The fields that a diff gains if its profiles were collected with {@code --tests}. */
record TestsJson(
        List<Test> tests,
        List<Cause> testCauses,
        List<String> addedTests,
        List<String> removedTests,
        Optional<Allocation> testAllocation)
        implements Json.Inline {
    record Test(String name, double a, double b, double ratio, TestChange.Status status) {}

    record Cause(String method, String source, int line, boolean edited, double growth, List<String> tests) {}

    record Allocation(List<Test> tests, List<Cause> causes) {}

    /** A test of one profile. */
    record Measured(String name, Outcome outcome, int runs, boolean benchmark, double work, Optional<Double> bytes) {}

    static Optional<TestsJson> of(SetComparison comparison, List<GateResult> gates, View view) {
        return TestsSection.verdict(comparison, gates, Amount.WORK)
                .map(work -> new TestsJson(
                        tests(work, view),
                        causes(work),
                        work.added(),
                        work.removed(),
                        TestsSection.verdict(comparison, gates, Amount.BYTES)
                                .map(bytes -> new Allocation(tests(bytes, view), causes(bytes)))));
    }

    static Optional<List<Measured>> of(ProfileSummary summary, View view) {
        if (!TestLog.isIn(summary.header())) {
            return Optional.empty();
        }
        return Optional.of(Json.each(
                view.ranked(MeasuredTest.mostWorkFirst(String.join(", ", summary.inputs()), summary.header())),
                test -> new Measured(
                        test.name(),
                        test.outcome(),
                        test.runs(),
                        test.isBenchmark(),
                        test.mean(Amount.WORK),
                        Optional.of(test.mean(Amount.BYTES))
                                .filter(bytes -> summary.header().memory()))));
    }

    private static List<Test> tests(TestVerdict verdict, View view) {
        return Json.each(
                view.ranked(verdict.tests()),
                test -> new Test(test.name(), test.a(), test.b(), test.ratio(), test.status()));
    }

    private static List<Cause> causes(TestVerdict verdict) {
        return Json.each(
                verdict.causes(),
                cause -> new Cause(
                        cause.method(),
                        cause.source(),
                        cause.line(),
                        cause.edited(),
                        cause.growth(),
                        Json.each(cause.tests(), TestChange::name)));
    }
}
