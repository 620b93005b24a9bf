package dev.pgo.report.internal.section;

import static dev.pgo.report.internal.words.Numbers.brief;

import dev.pgo.diff.evidence.CannotTell;
import dev.pgo.diff.stats.Interval;
import dev.pgo.diff.work.WorkDiff;
import dev.pgo.diff.work.WorkDiff.Growth;
import dev.pgo.diff.work.WorkDiff.WorkChange;
import dev.pgo.report.internal.document.Cell;
import dev.pgo.report.internal.document.Document;
import dev.pgo.report.internal.document.Tone;
import dev.pgo.report.internal.words.CannotTellWords;
import dev.pgo.report.internal.words.CodeWords;
import dev.pgo.report.internal.words.Names;
import dev.pgo.report.internal.words.Numbers;
import dev.pgo.report.internal.words.WorkWords;
import java.util.List;

/** How the work changed, and where. */
record WorkDiffSection(Document into, WorkDiff work, View view) {
    private static final int ROWS = 5;
    /** A change that is smaller than this is no cause for colour. */
    private static final double SLIGHT = 0.01;

    void headline() {
        if (work.total().isPresent()) {
            Growth growth = work.total().orElseThrow();
            String per = work.operation()
                    .map(method -> " per call of " + Names.shortestMethod(method))
                    .orElse("");
            double least = growth.interval().map(Interval::low).orElse(growth.ratio());
            Tone tone = least > 1 + SLIGHT
                    ? Tone.NOTABLE
                    : work.countsJdk() && growth.ratio() <= 1 + SLIGHT ? Tone.GOOD : Tone.PLAIN;
            String finding = "B does " + WorkWords.ratio(growth.ratio()) + per
                    + (work.countsJdk() ? "" : " outside the JDK") + interval(growth) + WorkWords.where(work) + ".";
            if (work.countsJdk() || tone == Tone.NOTABLE) {
                into.verdict(finding, tone);
            } else {
                // Work that moves into the JDK looks like a saving.
                into.verdict(
                        "Whether B does more work is unknown, as the JDK's part is not counted. Collect both sides with --jdk.",
                        tone);
                into.sentence(finding, Tone.PLAIN);
            }
        }
    }

    private static String signed(double change) {
        return (change > 0 ? "+" : "") + brief(change);
    }

    private static String interval(Growth growth) {
        return growth.interval()
                .filter(range -> range.high() - range.low() >= 0.0005)
                .map(range -> " (95% interval " + Numbers.decimal(range.low(), 3) + "× to "
                        + Numbers.decimal(range.high(), 3) + "×)")
                .orElse("");
    }

    void add() {
        CannotTell lack = work.whyNoTotal().orElse(null);
        if (lack != null) {
            if (lack.reason() != CannotTell.Reason.TOOLCHAIN && lack.reason() != CannotTell.Reason.EMPTY) {
                into.heading("Work is not compared");
                into.sentence("The reason: " + CannotTellWords.of(lack), Tone.QUIET);
            }
            return;
        }
        Growth growth = work.total().orElseThrow();
        into.heading("Work per " + (work.operation().isPresent() ? "operation" : "run") + ": " + brief(growth.a())
                + " in A and " + brief(growth.b()) + " in B, a change of " + signed(growth.b() - growth.a()));
        into.sentence(WorkWords.MEANING + WorkWords.jdk(work.countsJdk()), Tone.QUIET);
        work.operation().ifPresent(method -> into.sentence(WorkWords.per(method), Tone.QUIET));
        if (!work.isSameJob()) {
            into.sentence(
                    work.conflict()
                            .map(why -> "These figures do not compare: " + CannotTellWords.problem(why) + ".")
                            .orElse(
                                    "A and B may not have done the same job. --per METHOD compares them per operation."),
                    Tone.NOTABLE);
        }
        table(work.bySize(work.origins()), false);
        if (!work.origins().isEmpty()) {
            into.sentence(
                    "A method's change includes an estimate for the calls that it makes more or less often.",
                    Tone.QUIET);
        }
    }

    /** Adds how each method's own instructions changed, which is exact. */
    void own() {
        if (!work.changes().isEmpty()) {
            into.heading("Work in each method itself, without the methods that it calls");
            table(work.bySize(work.changes()), true);
        }
    }

    private void table(List<WorkChange> changes, boolean withSides) {
        into.table(view.table(changes, ROWS, (change, row) -> {
            WorkChange.Place place = change.place();
            row.number("Change", signed(change.growth()))
                    .number("In A", withSides ? brief(change.a()) : "")
                    .number("In B", withSides ? brief(change.b()) : "")
                    .method(change.name())
                    .line(place.source(), place.line())
                    .name("In its call of", Cell.method(place.call()))
                    .words("", change.moved().isEmpty() ? "" : "counted with " + CodeWords.some(change.moved()))
                    .quote(view.quote(place.method(), place.source(), place.line()));
        }));
    }
}
