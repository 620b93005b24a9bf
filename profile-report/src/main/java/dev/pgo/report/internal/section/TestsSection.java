package dev.pgo.report.internal.section;

import static dev.pgo.report.internal.words.Numbers.brief;
import static dev.pgo.report.internal.words.Numbers.count;
import static dev.pgo.report.internal.words.Numbers.plural;

import dev.pgo.diff.ProfileDiff;
import dev.pgo.diff.gate.Gate;
import dev.pgo.diff.gate.GateResult;
import dev.pgo.diff.internal.tests.Amount;
import dev.pgo.diff.internal.tests.TestChange;
import dev.pgo.diff.internal.tests.TestChange.Status;
import dev.pgo.diff.internal.tests.TestVerdict;
import dev.pgo.diff.runs.SetComparison;
import dev.pgo.report.internal.document.Cell;
import dev.pgo.report.internal.document.Document;
import dev.pgo.report.internal.document.Table;
import dev.pgo.report.internal.document.Tone;
import dev.pgo.report.internal.words.Names;
import dev.pgo.report.internal.words.TestWords;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;

/** How each test's work or bytes changed: first the causes with the tests that they made grow, then those set aside. */
public record TestsSection(Document into, TestVerdict verdict, View view) {
    /** What tests are held against where no gate gives a limit. */
    private static final double USUAL_LIMIT = 0.05;

    private static final int CAUSES = 3;
    private static final int ROWS = 5;

    /** In the order in which they most likely hide something. */
    private static final List<Status> SET_ASIDE =
            List.of(Status.UNCONFIRMED, Status.FAILED, Status.EDITED, Status.VARIES, Status.MOVED, Status.ABORTED);

    /** Returns the tests of a comparison, if it has them and measured the amount, held against their gate's limit. */
    public static Optional<TestVerdict> verdict(SetComparison comparison, List<GateResult> gates, Amount amount) {
        ProfileDiff diff = comparison.pooled();
        Gate.Kind kind = amount == Amount.WORK ? Gate.Kind.WORK_GROWTH : Gate.Kind.ALLOCATION_GROWTH;
        double limit = gates.stream()
                .map(GateResult::gate)
                .filter(gate -> gate.kind() == kind)
                .mapToDouble(Gate::limit)
                .findFirst()
                .orElse(USUAL_LIMIT);
        return Optional.ofNullable(comparison.tests())
                .filter(tests -> amount == Amount.WORK
                        || (diff.a().header().memory() && diff.b().header().memory()))
                .map(tests -> tests.judge(amount, limit));
    }

    void headline() {
        if (!verdict.causes().isEmpty()) {
            String causes = TestWords.causes(verdict);
            into.verdict(Character.toUpperCase(causes.charAt(0)) + causes.substring(1) + ".", Tone.NOTABLE);
        } else if (verdict.judged().isEmpty()) {
            into.verdict("No test could be compared.", Tone.NOTABLE);
        } else {
            into.verdict(
                    "No test " + (verdict.amount() == Amount.WORK ? "does" : "allocates") + " over "
                            + TestWords.limit(verdict) + " more " + (verdict.amount() == Amount.WORK ? "work" : "bytes")
                            + ", of " + count(verdict.judged().size()) + " that could be compared.",
                    verdict.with(Status.UNCONFIRMED).isEmpty() ? Tone.GOOD : Tone.PLAIN);
        }
    }

    void add() {
        for (TestVerdict.Cause cause : view.atLeast(CAUSES).first(verdict.causes(), CAUSES)) {
            cause(cause);
        }
        int more = verdict.causes().size()
                - view.atLeast(CAUSES).first(verdict.causes(), CAUSES).size();
        if (more > 0) {
            into.sentence(plural(more, "more method") + " made tests grow; --top N lists more.", Tone.PLAIN);
        }
        setAside();
        into.sentence(
                (verdict.amount() == Amount.WORK ? "Figures are bytecode instructions" : "Figures are bytes allocated")
                        + ", per run of a test or per operation of a benchmark. "
                        + plural(verdict.judged().size(), "test was", "tests were") + " compared, of which "
                        + plural(verdict.with(Status.SMALL).size(), "stays", "stay") + " under "
                        + count(TestVerdict.FLOOR)
                        + " and so cannot fail.",
                Tone.QUIET);
    }

    /** Adds the tests that changed without passing the limit, by the size of the change. */
    void withinLimit() {
        List<TestChange> changed = new ArrayList<>(verdict.with(Status.PASSED));
        changed.removeIf(test -> Math.abs(test.ratio() - 1) < 0.0005);
        changed.sort((x, y) -> Double.compare(Math.abs(Math.log(y.ratio())), Math.abs(Math.log(x.ratio()))));
        into.section("Tests that changed within the limit, or got cheaper", table(view.first(changed, 2 * ROWS)));
        view.more(into, changed, 2 * ROWS);
    }

    private void cause(TestVerdict.Cause cause) {
        String place = Names.place(cause.source(), cause.line());
        into.heading(
                plural(cause.tests().size(), "test") + (cause.edited() ? " grew through " : " grew mostly in "),
                cause.method(),
                place.isEmpty() ? "" : ", at " + place);
        String quote = view.quote(cause.method(), cause.source(), cause.line()).strip();
        if (!cause.edited()) {
            into.sentence("No code that they ran was edited. Look for a changed resource or setting.", Tone.PLAIN);
        } else if (!quote.isEmpty()) {
            into.table(new Table().words("").quote("").row("The edit starts here:", quote));
        }
        into.table(table(view.first(cause.tests(), ROWS)));
        view.more(into, cause.tests(), ROWS);
    }

    private void setAside() {
        List<Object[]> rows = new ArrayList<>();
        StringJoiner counts = new StringJoiner(", ");
        for (Status status : SET_ASIDE) {
            List<TestChange> tests = verdict.with(status);
            String why = TestWords.status(status);
            tests.forEach(test -> rows.add(new Object[] {why, TestWords.change(test.ratio()), name(test.name())}));
            tally(counts, tests, why);
        }
        verdict.added().forEach(test -> rows.add(new Object[] {"added", "", name(test)}));
        verdict.removed().forEach(test -> rows.add(new Object[] {"removed", "", name(test)}));
        tally(counts, verdict.added(), "added");
        tally(counts, verdict.removed(), "removed");
        Table table = new Table().words("Why").number("Change").name("Test");
        int usual = view.all() ? 10 * ROWS : ROWS;
        view.first(rows, usual).forEach(table::row);
        into.section("Set aside: " + counts, table);
        view.more(into, rows, usual);
    }

    private static void tally(StringJoiner counts, List<?> tests, String why) {
        if (!tests.isEmpty()) {
            counts.add(count(tests.size()) + " " + why);
        }
    }

    private static Table table(List<TestChange> tests) {
        Table table = new Table().number("Change").number("In A").number("In B").name("Test");
        tests.forEach(
                test -> table.row(TestWords.change(test.ratio()), brief(test.a()), brief(test.b()), name(test.name())));
        return table;
    }

    static Cell name(String test) {
        return Cell.of(test, TestWords.shortName(test));
    }
}
