package dev.pgo.report.internal.section;

import static dev.pgo.report.internal.words.Numbers.brief;

import dev.pgo.diff.evidence.CannotTell;
import dev.pgo.diff.stats.Interval;
import dev.pgo.diff.work.Growth;
import dev.pgo.diff.work.WorkChange;
import dev.pgo.diff.work.WorkDiff;
import dev.pgo.report.internal.document.Cell;
import dev.pgo.report.internal.document.Document;
import dev.pgo.report.internal.document.Table;
import dev.pgo.report.internal.document.Tone;
import dev.pgo.report.internal.words.CannotTellWords;
import dev.pgo.report.internal.words.CodeWords;
import dev.pgo.report.internal.words.Names;
import dev.pgo.report.internal.words.Numbers;
import dev.pgo.report.internal.words.WorkWords;
import java.util.List;
import java.util.StringJoiner;

/** How the work changed, and where. */
record WorkDiffSection(Document into, WorkDiff work, View view) {
    private static final int ROWS = 5;
    /** A change that is smaller than this is no cause for colour. */
    private static final double SLIGHT = 0.01;

    /** Returns whether the report starts with work, which it does where both sides did the same job. */
    boolean leads() {
        return work.total().isPresent() && work.isSameJob();
    }

    void headline() {
        if (leads()) {
            Growth growth = work.total().orElseThrow();
            String per = work.operation()
                    .map(method -> " per call of " + Names.shortestMethod(method))
                    .orElse("");
            double least = growth.interval().map(Interval::low).orElse(growth.ratio());
            Tone tone = least > 1 + SLIGHT
                    ? Tone.NOTABLE
                    : work.countsJdk() && growth.ratio() <= 1 + SLIGHT ? Tone.GOOD : Tone.PLAIN;
            into.verdict(
                    "B does " + WorkWords.ratio(growth.ratio()) + per + (work.countsJdk() ? "" : " outside the JDK")
                            + interval(growth) + WorkWords.where(work) + ".",
                    tone);
        }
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
                + " in A, " + brief(growth.b()) + " in B");
        into.sentence(WorkWords.MEANING + WorkWords.jdk(work.countsJdk()), Tone.QUIET);
        if (!work.isSameJob()) {
            into.sentence(
                    "A and B may not have done the same job. --per METHOD compares them per operation.", Tone.NOTABLE);
        }
        List<WorkChange> origins = work.bySize(work.origins());
        List<WorkChange> own = work.bySize(work.changes());
        boolean traced =
                !origins.isEmpty() && !origins.get(0).name().equals(own.get(0).name());
        if (traced) {
            table(origins, "Caused");
            into.sentence(
                    "Caused is an estimate. It includes callees that are merely called more or less often.",
                    Tone.QUIET);
        }
        table(own, "Change");
    }

    private void table(List<WorkChange> changes, String title) {
        Table table = new Table()
                .number(title)
                .number("Own in A")
                .number("Own in B")
                .name("Method")
                .name("Line")
                .words("Where")
                .quote("Source");
        for (WorkChange change : view.first(changes, ROWS)) {
            WorkChange.Place place = change.place();
            StringJoiner where = new StringJoiner("; ");
            if (!place.call().isEmpty()) {
                where.add("calling " + Names.shortestMethod(place.call()));
            }
            if (!change.moved().isEmpty()) {
                where.add("counted with " + CodeWords.some(change.moved()));
            }
            table.row(
                    (change.growth() > 0 ? "+" : "") + brief(change.growth()),
                    brief(change.a()),
                    brief(change.b()),
                    Cell.method(change.name()),
                    Cell.place(place.source(), place.line()),
                    where.toString(),
                    view.quote(place.method(), place.source(), place.line()));
        }
        into.table(table);
        view.more(into, changes, ROWS);
    }
}
