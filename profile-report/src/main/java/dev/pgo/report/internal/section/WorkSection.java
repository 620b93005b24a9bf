package dev.pgo.report.internal.section;

import static dev.pgo.report.internal.words.Numbers.brief;
import static dev.pgo.report.internal.words.Numbers.percent;

import dev.pgo.diff.internal.work.WorkSummary;
import dev.pgo.diff.internal.work.WorkSummary.Row;
import dev.pgo.diff.summary.ProfileSummary;
import dev.pgo.format.internal.tests.TestLog;
import dev.pgo.report.internal.document.Cell;
import dev.pgo.report.internal.document.Document;
import dev.pgo.report.internal.document.Table;
import dev.pgo.report.internal.document.Tone;
import dev.pgo.report.internal.words.WorkWords;
import java.util.List;
import java.util.Locale;

/** Where one profile's work went: by method, call, class and package. */
record WorkSection(Document into, ProfileSummary summary, WorkSummary work, View view) {
    static final String ESTIMATE =
            "~ marks an estimate: a callee's work is shared among its callers by their numbers of calls.";
    private static final int ROWS = 5;

    /** Adds the total, and the methods by their own work. */
    void add() {
        new TestWorkSection(into, summary, view).add(work.total());
        into.heading("Work per " + unit(summary) + ": " + brief(work.total() / summary.units()));
        into.sentence(WorkWords.MEANING + WorkWords.jdk(summary.header().jdk()), Tone.QUIET);
        into.table(methods(work.methods()));

        if (estimatesCallees() && work.methods().stream().anyMatch(Row::isEstimate)) {
            into.sentence(ESTIMATE, Tone.QUIET);
        }
    }

    /** Adds the other ways to add the work up. */
    void details() {
        if (estimatesCallees()) {
            into.section("Work by method, with the methods that it calls", methods(work.methodsWithCallees()));
        }
        Table calls = view.table(
                work.callsByCallee(),
                ROWS,
                (call, row) -> row.number(
                                "Work", (call.isEstimate() ? "~" : "") + brief(call.inCallee() / summary.units()))
                        .number("Share", percent(call.inCallee() / work.total()))
                        .name("Caller", Cell.method(call.name()))
                        .line(call.source(), call.line())
                        .name("Callee", Cell.method(call.callee()))
                        .quote(view.quote(call.name(), call.source(), call.line())));
        into.section("Work by call, in the callee itself", calls);
        groups(work.classes(), "Class");
        groups(work.packages(), "Package");
    }

    static String unit(ProfileSummary summary) {
        return summary.operation() == null ? "run" : "operation";
    }

    static String withCallees(Row row, ProfileSummary summary) {
        return (row.isEstimate() ? "~" : "") + brief(row.withCallees() / summary.units());
    }

    /** Tests call one method with very different data, so an estimate by numbers of calls can be far off. */
    private boolean estimatesCallees() {
        return !TestLog.isIn(summary.header());
    }

    private Table methods(List<Row> methods) {
        return view.table(
                methods,
                ROWS,
                (method, row) -> own(row, "In itself", method)
                        .number("With callees", estimatesCallees() ? withCallees(method, summary) : "")
                        .method(method.name())
                        .line(method.source(), method.line()));
    }

    private void groups(List<Row> groups, String title) {
        if (groups.size() > 1) {
            into.section(
                    "Work by " + title.toLowerCase(Locale.ROOT),
                    view.table(
                            groups,
                            ROWS,
                            (group, row) -> own(row, "Work", group).name(title, Cell.group(group.name()))));
        }
    }

    private Table.Row own(Table.Row row, String title, Row code) {
        return row.number(title, brief(code.own() / summary.units()))
                .number("Share", percent(code.own() / work.total()));
    }
}
