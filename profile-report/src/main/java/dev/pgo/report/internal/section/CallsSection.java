package dev.pgo.report.internal.section;

import dev.pgo.diff.summary.ProfileSummary;
import dev.pgo.format.internal.derived.CallEdge;
import dev.pgo.format.internal.derived.CallGraph;
import dev.pgo.format.internal.tests.TestLog;
import dev.pgo.report.internal.document.Cell;
import dev.pgo.report.internal.document.Document;
import dev.pgo.report.internal.document.Tone;
import dev.pgo.report.internal.words.Numbers;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** One method's work, callers and callees. */
record CallsSection(Document into, ProfileSummary summary, String method, View view) {
    private static final int ROWS = 10;

    void work() {
        summary.calls().work().flatMap(work -> work.method(method)).ifPresent(row -> {
            String own = "Its work, in instructions per " + WorkSection.unit(summary) + ", is "
                    + Numbers.brief(row.own() / summary.units());
            if (TestLog.isIn(summary.header())) {
                into.sentence(own + " without its callees.", Tone.PLAIN);
                new TestWorkSection(into, summary, view).addFor(method);
                return;
            }
            into.sentence(
                    own + ", and "
                            + WorkSection.withCallees(row, summary) + " with callees"
                            + (row.isEstimate() ? ", which is an estimate." : "."),
                    Tone.PLAIN);
        });
    }

    void calls() {
        CallGraph graph = summary.calls().graph();
        edges(graph.callers(method), "Called by", edge -> edge.caller().name());
        edges(graph.callees(method), "Calls", CallEdge::callee);
        if (Stream.concat(graph.callers(method).stream(), graph.callees(method).stream())
                .anyMatch(CallEdge::isEstimate)) {
            into.sentence("~ marks a count or a target that the profile does not settle.", Tone.QUIET);
        }
    }

    private void edges(List<CallEdge> edges, String title, Function<CallEdge, String> name) {
        String unit = summary.header().toolchain().sampled() ? "Samples" : "Count";
        into.table(view.table(
                edges,
                ROWS,
                (edge, row) -> row.number(unit, (edge.isEstimate() ? "~" : "") + Numbers.count(edge.count()))
                        .number("Per op", ShowSections.perOperation(summary, edge.count()))
                        .name(title, Cell.method(name.apply(edge)))
                        .name("At", Cell.place(edge.caller().source(), edge.line()))
                        .words("", edge.kind() == CallEdge.Kind.CALLBACK ? "as a callback" : "")));
    }
}
