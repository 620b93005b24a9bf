package dev.pgo.report.internal.html.data;

import dev.pgo.diff.internal.match.Alignment;
import dev.pgo.format.model.Block;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Edge;
import dev.pgo.format.model.Unsigned;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The blocks and edges of both sides of a method as one graph. What only A has follows the block that it followed there. */
final class FlowGraph {
    /** A block. Its counts, like a way's, are NaN on a side that lacks it. */
    static final class Node {
        final Block block;
        final double[] counts;
        final List<Way> ways = new ArrayList<>();
        /** The index of the shown side's block that this is, or that it follows. */
        private final int position;

        final boolean removed;
        boolean added;

        private Node(Block block, double[] counts, int position, boolean removed) {
            this.block = block;
            this.counts = counts;
            this.position = position;
            this.removed = removed;
        }
    }

    /** An edge out of a block. */
    static final class Way {
        final Node to;
        final double[] counts;

        private Way(Node to, double[] counts) {
            this.to = to;
            this.counts = counts;
        }
    }

    private record Ends(Node from, Node to) {}

    private final Overlay overlay;
    private final List<Node> nodes = new ArrayList<>();
    private final List<Way> ways = new ArrayList<>();
    private final Map<Ends, Way> byEnds = new HashMap<>();

    private FlowGraph(Overlay overlay) {
        this.overlay = overlay;
    }

    /** Returns the blocks in code order. */
    static List<Node> of(Overlay overlay) {
        FlowGraph graph = new FlowGraph(overlay);
        graph.addShownSide();
        Alignment alignment = overlay.alignment();
        if (alignment != null) {
            graph.addSideA(alignment);
        }
        graph.nodes.sort(Comparator.comparingInt(node -> node.position));
        return graph.nodes;
    }

    private void addShownSide() {
        int side = overlay.shownSide();
        Counts counts = overlay.counts(side);
        for (Block block : counts.shape().blocks()) {
            Node node = new Node(block, overlay.absent(), nodes.size(), false);
            node.counts[side] = blockCount(counts, nodes.size());
            node.added = overlay.alignment() != null;
            nodes.add(node);
        }
        for (Edge edge : counts.shape().edges()) {
            Way way = connect(new Ends(nodes.get(edge.from()), nodes.get(edge.to())));
            way.counts[side] = Unsigned.toDouble(counts.edge(ways.size()));
            ways.add(way);
        }
    }

    private void addSideA(Alignment alignment) {
        Counts counts = overlay.counts(0);
        List<Node> ofA = new ArrayList<>();
        int position = -1;
        for (Block block : counts.shape().blocks()) {
            int partner = alignment.block(ofA.size());
            if (partner == Alignment.NONE) {
                nodes.add(new Node(block, overlay.absent(), position, true));
            } else {
                position = partner;
            }
            Node node = nodes.get(partner == Alignment.NONE ? nodes.size() - 1 : partner);
            node.added = false;
            node.counts[0] = blockCount(counts, ofA.size());
            ofA.add(node);
        }
        List<Edge> edges = counts.shape().edges();
        for (int i = 0; i < edges.size(); i++) {
            int partner = alignment.edge(i);
            Edge edge = edges.get(i);
            Way way = partner == Alignment.NONE
                    ? connect(new Ends(ofA.get(edge.from()), ofA.get(edge.to())))
                    : ways.get(partner);
            way.counts[0] = (Double.isNaN(way.counts[0]) ? 0 : way.counts[0]) + Unsigned.toDouble(counts.edge(i));
        }
    }

    private Way connect(Ends ends) {
        return byEnds.computeIfAbsent(ends, key -> {
            Way way = new Way(ends.to(), overlay.absent());
            ends.from().ways.add(way);
            return way;
        });
    }

    private static double blockCount(Counts counts, int block) {
        return counts.shape().blocksCounted() ? Unsigned.toDouble(counts.block(block)) : Double.NaN;
    }
}
