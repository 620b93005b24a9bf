package dev.pgo.report.internal.section;

import static dev.pgo.report.internal.words.Numbers.brief;
import static dev.pgo.report.internal.words.Numbers.plural;

import dev.pgo.diff.internal.tests.Amount;
import dev.pgo.diff.internal.tests.MeasuredTest;
import dev.pgo.diff.summary.ProfileSummary;
import dev.pgo.format.internal.name.JvmName;
import dev.pgo.format.internal.tests.TestRun.Outcome;
import dev.pgo.report.internal.document.Cell;
import dev.pgo.report.internal.document.Document;
import dev.pgo.report.internal.document.Tone;
import dev.pgo.report.internal.words.Numbers;
import java.util.List;
import java.util.Locale;

/** What the tests of one profile cost. Unlike the work "with callees" of a method, these figures are exact. */
final class TestWorkSection {
    private static final int ROWS = 5;

    private final Document into;
    private final ProfileSummary summary;
    private final View view;
    private final List<MeasuredTest> tests;

    TestWorkSection(Document into, ProfileSummary summary, View view) {
        this.into = into;
        this.summary = summary;
        this.view = view;
        tests = MeasuredTest.mostWorkFirst(String.join(", ", summary.inputs()), summary.header());
    }

    /** Adds the costliest tests, and how much of the work belongs to none. */
    void add(double wholeWork) {
        if (tests.isEmpty()) {
            return;
        }
        into.heading(plural(tests.size(), "test") + ", by work per run or per operation");
        list(tests);
        double charged = tests.stream().mapToDouble(MeasuredTest::totalWork).sum();
        // Weights scale a merge's counts, but not its tests.
        if (summary.header().scaledRuns() == 0 && wholeWork > charged) {
            into.sentence(
                    Numbers.percent(1 - charged / wholeWork) + " of all work belongs to no test: class initialisers,"
                            + " set-up of whole classes, warm-up, and threads that no test can be charged for.",
                    Tone.QUIET);
        }
    }

    /** Adds the tests that a method is, if it is one, and where the first of them does its work. */
    void addFor(String method) {
        JvmName name = JvmName.assume(method);
        String prefix = (name.owner() + "." + name.simpleName()).replace('$', '.');
        List<MeasuredTest> own = tests.stream()
                .filter(test ->
                        test.name().split("[\\[(]", -1)[0].replace('$', '.').equals(prefix))
                .toList();
        if (own.isEmpty()) {
            return;
        }
        into.sentence("As a test, with its set-up and all that it calls, it does exactly this:", Tone.PLAIN);
        list(own);
        String title = own.size() == 1 ? "Where the test does it" : "Where the first test does it";
        into.table(view.table(
                own.get(0).mostWorkFirst(),
                ROWS,
                (part, row) -> row.number("Work", brief(part.getValue())).name(title, Cell.method(part.getKey()))));
    }

    private void list(List<MeasuredTest> ranked) {
        into.table(view.table(ranked, ROWS, (test, row) -> {
            String outcome = test.outcome().name().toLowerCase(Locale.ROOT);
            row.number("Work", brief(test.mean(Amount.WORK)))
                    .number("Allocated", summary.header().memory() ? Numbers.bytes(test.mean(Amount.BYTES)) : "")
                    .name("Test", TestsSection.name(test.name()))
                    .words("", test.outcome() == Outcome.PASSED ? "" : outcome);
        }));
    }
}
