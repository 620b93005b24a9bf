package dev.pgo.merge;

import dev.pgo.format.model.Block;
import dev.pgo.format.model.Call;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Edge;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Draws a JVM method as labelled blocks and the counts of its edges. A label stands for a block's content, so two
 * drawings align by their labels.
 */
final class Code {
    private final String name;
    private final long entries;
    private final List<String> labels;
    private final Map<Edge, Long> edges = new TreeMap<>();
    private final List<Call> calls = new ArrayList<>();
    private final List<Site> sites = new ArrayList<>();
    private final List<Histogram> receivers = new ArrayList<>();

    Code(String name, long entries, String labels) {
        this.name = name;
        this.entries = entries;
        this.labels = List.of(labels.split(" "));
    }

    Code edge(String from, String to, long count) {
        edges.put(new Edge(labels.indexOf(from), labels.indexOf(to)), count);
        return this;
    }

    Code call(String block, String target) {
        calls.add(new Call(labels.indexOf(block), target, 0));
        return this;
    }

    Code call(String block, String target, Histogram seen) {
        int index = labels.indexOf(block);
        sites.add(new Site(SiteKind.RECEIVER, calls.size(), 10 * index + 1, index, 0, target, false, false));
        receivers.add(seen);
        return call(block, target);
    }

    /** Returns the record, in which each block counts what flows into it. */
    MethodProfile record() {
        long[] values = new long[1 + labels.size() + edges.size()];
        values[0] = entries;
        values[1] = entries;
        int[] exits = new int[labels.size()];
        int at = 1 + labels.size();
        for (var edge : edges.entrySet()) {
            values[1 + edge.getKey().to()] += edge.getValue();
            values[at++] = edge.getValue();
            exits[edge.getKey().from()]++;
        }
        List<Block> blocks = new ArrayList<>();
        for (int i = 0; i < labels.size(); i++) {
            Block.Exit exit = List.of(Block.Exit.RETURN, Block.Exit.NEXT, Block.Exit.BRANCH, Block.Exit.SWITCH)
                    .get(Math.min(3, exits[i]));
            blocks.add(Block.of(10 * i, 10 * i + 5, 0, 0, exit, labels.get(i).hashCode()));
        }
        long schema =
                List.of(labels, List.copyOf(edges.keySet()), calls).toString().hashCode();
        MethodShape shape =
                new MethodShape(name, schema, "", true, true, blocks, List.copyOf(edges.keySet()), calls, sites);
        return new MethodProfile(Counts.of(shape, values, receivers));
    }
}
