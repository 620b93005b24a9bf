package dev.pgo.report.internal.section;

import static dev.pgo.report.internal.words.Numbers.brief;
import static dev.pgo.report.internal.words.Numbers.percent;

import dev.pgo.diff.internal.work.WorkSummary;
import dev.pgo.diff.internal.work.WorkSummary.Row;
import dev.pgo.diff.summary.ProfileSummary;
import dev.pgo.report.internal.document.Cell;
import dev.pgo.report.internal.document.Document;
import dev.pgo.report.internal.document.Table;
import dev.pgo.report.internal.document.Tone;
import dev.pgo.report.internal.words.WorkWords;
import java.util.List;

/** Where one profile's work went: by method, call, class and package. */
record WorkSection(Document into, ProfileSummary summary, WorkSummary work, View view) {
    static final String ESTIMATE =
            "~ marks an estimate: a callee's work is shared among its callers by their numbers of calls.";
    private static final int ROWS = 5;

    void add() {
        into.heading("Work per " + unit(summary) + ": " + brief(work.total() / summary.units()));
        into.sentence(WorkWords.MEANING + WorkWords.jdk(summary.header().jdk()), Tone.QUIET);
        methods(work.methods(), "By own work");
        methods(work.methodsWithCallees(), "By work with callees");
        Table calls = new Table()
                .number("Work")
                .number("Share")
                .name("By call, in")
                .name("Line")
                .name("Of")
                .quote("Source");
        for (Row call : view.first(work.calls(), ROWS)) {
            calls.row(
                    withCallees(call, summary),
                    percent(call.withCallees() / work.total()),
                    Cell.method(call.name()),
                    Cell.place(call.source(), call.line()),
                    Cell.method(call.callee()),
                    view.quote(call.name(), call.source(), call.line()));
        }
        into.table(calls);
        groups(work.classes(), "By class");
        groups(work.packages(), "By package");
        if (work.methods().stream().anyMatch(Row::isEstimate)) {
            into.sentence(ESTIMATE, Tone.QUIET);
        }
    }

    static String unit(ProfileSummary summary) {
        return summary.operation() == null ? "run" : "operation";
    }

    static String withCallees(Row row, ProfileSummary summary) {
        return (row.isEstimate() ? "~" : "") + brief(row.withCallees() / summary.units());
    }

    private void methods(List<Row> rows, String title) {
        Table table = new Table()
                .number("Own")
                .number("Share")
                .number("With callees")
                .name(title)
                .name("Line");
        for (Row row : view.first(rows, ROWS)) {
            table.row(
                    brief(row.own() / summary.units()),
                    percent(row.own() / work.total()),
                    withCallees(row, summary),
                    Cell.method(row.name()),
                    Cell.place(row.source(), row.line()));
        }
        into.table(table);
    }

    private void groups(List<Row> rows, String title) {
        Table table = new Table().number("Own").number("Share").name(title);
        for (Row row : rows.size() > 1 ? view.first(rows, ROWS) : List.<Row>of()) {
            table.row(
                    brief(row.own() / summary.units()),
                    percent(row.own() / work.total()),
                    row.name().isEmpty() ? "(unnamed)" : row.name());
        }
        into.table(table);
    }
}
