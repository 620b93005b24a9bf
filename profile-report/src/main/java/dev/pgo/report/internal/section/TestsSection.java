package dev.pgo.report.internal.section;

import static dev.pgo.report.internal.words.Numbers.brief;
import static dev.pgo.report.internal.words.Numbers.count;
import static dev.pgo.report.internal.words.Numbers.plural;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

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
import java.util.LinkedHashMap;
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
        int more = view.atLeast(CAUSES).leftOut(verdict.causes(), CAUSES);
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
                        + " in a whole run or iteration, and so cannot fail.",
                Tone.QUIET);
    }

    /** Adds the tests that changed without passing the limit, by the size of the change. */
    void withinLimit() {
        List<TestChange> changed = new ArrayList<>(verdict.with(Status.PASSED));
        changed.removeIf(test -> Math.abs(test.ratio() - 1) < 0.0005);
        changed.sort((x, y) -> Double.compare(Math.abs(Math.log(y.ratio())), Math.abs(Math.log(x.ratio()))));
        into.section("Tests that changed within the limit, or got cheaper", table(changed, 2 * ROWS));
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
            Table start = new Table();
            start.row().words("", "The edit starts here:").quote(quote);
            into.table(start);
        }
        into.table(table(cause.tests(), ROWS));
    }

    private void setAside() {
        record Aside(String why, String change, String test) {}
        List<Aside> all = new ArrayList<>();
        for (Status status : SET_ASIDE) {
            verdict.with(status)
                    .forEach(test ->
                            all.add(new Aside(TestWords.status(status), TestWords.change(test.ratio()), test.name())));
        }
        verdict.added().forEach(test -> all.add(new Aside("added", "", test)));
        verdict.removed().forEach(test -> all.add(new Aside("removed", "", test)));
        StringJoiner counts = new StringJoiner(", ");
        all.stream()
                .collect(groupingBy(Aside::why, LinkedHashMap::new, counting()))
                .forEach((why, tests) -> counts.add(count(tests) + " " + why));
        into.section(
                "Set aside: " + counts,
                view.table(
                        all,
                        view.all() ? 10 * ROWS : ROWS,
                        (each, row) -> row.words("Why", each.why)
                                .number("Change", each.change)
                                .name("Test", name(each.test))));
    }

    private Table table(List<TestChange> tests, int usual) {
        return view.table(
                tests,
                usual,
                (test, row) -> row.number("Change", TestWords.change(test.ratio()))
                        .number("In A", brief(test.a()))
                        .number("In B", brief(test.b()))
                        .name("Test", name(test.name())));
    }

    static Cell name(String test) {
        return Cell.of(test, TestWords.shortName(test));
    }
}
