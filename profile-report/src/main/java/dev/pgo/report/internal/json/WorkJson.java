package dev.pgo.report.internal.json;

import dev.pgo.diff.internal.work.WorkSummary;
import dev.pgo.diff.summary.ProfileSummary;
import dev.pgo.report.internal.section.View;
import java.util.List;
import java.util.function.Function;

/** The work of one profile, per run or per operation. */
record WorkJson(
        double total,
        boolean jdk,
        List<MethodWork> methods,
        List<Group> classes,
        List<Group> packages,
        List<CallWork> calls) {
    record MethodWork(String name, double own, double withCallees, boolean estimate) {}

    record Group(String name, double own) {}

    record CallWork(
            String method, String source, int line, String callee, double own, double withCallees, boolean estimate) {}

    static WorkJson of(WorkSummary work, ProfileSummary summary, View view) {
        double units = summary.units();
        Function<WorkSummary.Row, Group> group = row -> new Group(row.name(), row.own() / units);
        return new WorkJson(
                work.total() / units,
                summary.header().jdk(),
                Json.each(
                        view.ranked(work.methods()),
                        row -> new MethodWork(
                                row.name(), row.own() / units, row.withCallees() / units, row.isEstimate())),
                Json.each(view.ranked(work.classes()), group),
                Json.each(view.ranked(work.packages()), group),
                Json.each(
                        view.ranked(work.calls()),
                        row -> new CallWork(
                                row.name(),
                                row.source(),
                                row.line(),
                                row.callee(),
                                row.own() / units,
                                row.withCallees() / units,
                                row.isEstimate())));
    }
}
