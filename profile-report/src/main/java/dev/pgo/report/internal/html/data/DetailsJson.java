package dev.pgo.report.internal.html.data;

import dev.pgo.diff.internal.work.Calls;
import dev.pgo.diff.internal.work.WorkSummary;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Unsigned;
import dev.pgo.report.internal.html.data.FlowGraph.Node;
import dev.pgo.report.internal.source.Sources;
import dev.pgo.report.internal.words.Names;
import dev.pgo.report.internal.words.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What the dialog of one method shows: facts, calls, flow graph, sites and source. */
final class DetailsJson {
    private static final int MOST_METHODS = 50;

    private record Data(
            String place,
            List<List<?>> facts,
            List<CallsJson.Neighbours> calls,
            List<FlowJson.BlockRow> blocks,
            List<FlowJson.EdgeRow> edges,
            List<SitesJson.SiteRow> sites,
            List<SourceJson.Line> source,
            List<String> notes) {}

    private final Overlay overlay;
    private final Links links;
    private final CallsJson calls;
    private final List<List<?>> facts = new ArrayList<>();

    DetailsJson(Overlay overlay, Links links, CallsJson calls) {
        this.links = links;
        this.calls = calls;
        this.overlay = overlay;
        if (Calls.timesCalled(overlay.counts(overlay.shownSide())).isPresent()) {
            double[] entries = overlay.sides().stream()
                    .mapToDouble(counts -> counts == null ? Double.NaN : Unsigned.toDouble(counts.entries()))
                    .toArray();
            fact("Times called", Sides.describe(calls.scale().apply(entries), Numbers::brief));
        }
    }

    /** Adds a term and its lines above the flow graph, unless the first line is empty. */
    void fact(String term, String... lines) {
        if (!lines[0].isEmpty()) {
            facts.add(Stream.concat(Stream.of(term), Stream.of(lines)).toList());
        }
    }

    /** Adds a term and the methods that it lists, unless there are none. */
    void methods(String term, List<String> methods) {
        int more = methods.size() - MOST_METHODS;
        if (!methods.isEmpty()) {
            List<Object> first = links.to(methods.stream().limit(MOST_METHODS).toList());
            facts.add(List.of(term, first, more > 0 ? "and " + Numbers.count(more) + " more" : ""));
        }
    }

    /** Adds the method's work, given each side's number of runs or operations. */
    void work(String unit, double... units) {
        double[] own = overlay.absent();
        double[] withCallees = overlay.absent();
        boolean estimated = false;
        for (int side = 0; side < units.length; side++) {
            Counts counts = overlay.sides().get(side);
            Optional<WorkSummary.Row> row = counts == null
                    ? Optional.empty()
                    : calls.sides()
                            .get(side)
                            .work()
                            .flatMap(all -> all.method(counts.shape().name()));
            if (row.isPresent()) {
                own[side] = row.get().own() / units[side];
                withCallees[side] = row.get().withCallees() / units[side];
                estimated |= row.get().isEstimate();
            }
        }
        if (Sides.largest(own) > 0) {
            fact(
                    "Work per " + unit,
                    "its own instructions: " + Sides.describe(own, Numbers::brief),
                    "with callees" + (estimated ? ", estimated: " : ": ")
                            + Sides.describe(withCallees, Numbers::brief));
        }
    }

    ScriptJson build(Sources sources) {
        MethodShape shape = overlay.shape();
        List<Node> nodes = FlowGraph.of(overlay);
        for (Node node : nodes) {
            calls.scale().apply(node.counts);
            node.ways.forEach(way -> calls.scale().apply(way.counts));
        }
        FlowJson flow = new FlowJson(overlay, nodes);
        SitesJson sites = new SitesJson(overlay, calls.scale());
        SourceJson source = new SourceJson(shape, nodes, sources.lines(shape.name(), shape.source()));
        List<SourceJson.Line> lines = source.rows();
        List<String> notes = new ArrayList<>(flow.notes());
        notes.addAll(sites.notes());
        notes.addAll(source.notes());
        if (!lines.isEmpty() && overlay.shownSide() < overlay.sides().size() - 1) {
            notes.add("Only A has this method, so its line numbers fit the source that A was built from.");
        }
        notes.add("Name in the profile: " + shape.name());
        return ScriptJson.of(new Data(
                Names.place(shape.source(), shape.line()),
                facts,
                calls.of(overlay, links),
                flow.blocks(),
                flow.edges(),
                sites.rows(),
                lines,
                notes));
    }
}
