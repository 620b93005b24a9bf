package dev.pgo.report.internal.html.data;

import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.toSet;

import dev.pgo.format.model.Block;
import dev.pgo.report.internal.html.data.FlowGraph.Node;
import dev.pgo.report.internal.html.data.FlowGraph.Way;
import dev.pgo.report.internal.json.Json;
import dev.pgo.report.internal.words.Names;
import dev.pgo.report.internal.words.Numbers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The rows of a flow graph. Of a very large method they hold the hottest blocks. */
final class FlowJson {
    private static final int MOST_BLOCKS = 150;

    /** A block. It has no counts where only edges are counted, and no lines where they are unknown or those of A alone. */
    record BlockRow(String title, String remark, @Nullable List<Double> counts, int line, int lastLine)
            implements Json.Row {}

    /** An edge between the blocks at two indices. {@code to} is -1 if that block was left out. Only a branch has odds. */
    record EdgeRow(
            int from,
            int to,
            String target,
            List<Double> counts,
            @Nullable List<Double> odds) implements Json.Row {}

    private final Overlay overlay;
    private final List<Node> all;
    private final List<Node> kept;

    FlowJson(Overlay overlay, List<Node> nodes) {
        this.overlay = overlay;
        all = nodes;
        kept = nodes.size() <= MOST_BLOCKS ? nodes : hottest();
    }

    List<BlockRow> blocks() {
        List<BlockRow> rows = new ArrayList<>();
        for (Node node : kept) {
            rows.add(new BlockRow(
                    title(node),
                    remark(node),
                    overlay.shape().blocksCounted() ? Sides.list(node.counts) : null,
                    node.removed ? 0 : node.block.line(),
                    node.removed ? 0 : node.block.lastLine()));
        }
        return rows;
    }

    List<EdgeRow> edges() {
        Map<Node, Integer> indices = new HashMap<>();
        kept.forEach(node -> indices.put(node, indices.size()));
        List<EdgeRow> rows = new ArrayList<>();
        for (Node node : kept) {
            double[] total = leaving(node);
            for (Way way : node.ways) {
                int to = indices.getOrDefault(way.to, -1);
                if (to >= 0 || node.ways.size() <= 2 || Sides.largest(way.counts) > 0) {
                    List<Double> odds = node.ways.size() > 1 ? Sides.list(Sides.shares(way.counts, total)) : null;
                    rows.add(new EdgeRow(
                            indices.getOrDefault(node, -1), to, title(way.to), Sides.list(way.counts), odds));
                }
            }
        }
        return rows;
    }

    List<String> notes() {
        int missing = all.size() - kept.size();
        return missing == 0 ? List.of() : List.of("Left out: " + Numbers.plural(missing, "colder block") + ".");
    }

    private List<Node> hottest() {
        double[] total = Sides.sum(sides(), all.stream().map(this::heat).toList());
        Map<Node, Double> shares = new HashMap<>();
        all.forEach(node -> shares.put(node, Sides.largest(Sides.shares(heat(node), total))));
        Set<Node> hottest = all.stream()
                .sorted(comparingDouble(node -> -shares.getOrDefault(node, 0.0)))
                .limit(MOST_BLOCKS)
                .collect(toSet());
        return all.stream().filter(hottest::contains).toList();
    }

    private double[] heat(Node node) {
        return overlay.shape().blocksCounted() ? node.counts : leaving(node);
    }

    private double[] leaving(Node node) {
        return Sides.sum(sides(), node.ways.stream().map(way -> way.counts).toList());
    }

    private int sides() {
        return overlay.sides().size();
    }

    private String title(Node node) {
        Block block = node.block;
        if (block.place() != null) {
            return block.place().depth() == 0 ? "the function" : Names.place(block.place());
        }
        if (block.line() == 0) {
            return (overlay.shape().hasPlainBlocks() ? "#" : "@") + block.offset();
        }
        String lines = block.lastLine() > block.line() ? block.line() + "–" + block.lastLine() : "" + block.line();
        return (node.removed ? "old line " : "line ") + lines + " @" + block.offset();
    }

    private static String remark(Node node) {
        if (node.removed || node.added) {
            return node.removed ? "removed" : "added";
        }
        return switch (node.block.exit()) {
            case RETURN -> "return";
            case THROW -> "throw";
            case SWITCH -> "switch";
            default -> node.block.handler() ? "catch" : "";
        };
    }
}
