package dev.pgo.diff.internal.summary;

import dev.pgo.diff.internal.summary.MethodDetail.BlockCount;
import dev.pgo.diff.internal.summary.MethodDetail.Branch;
import dev.pgo.diff.internal.summary.MethodDetail.EdgeCount;
import dev.pgo.diff.internal.summary.MethodDetail.Side;
import dev.pgo.diff.internal.summary.MethodDetail.SiteCounts;
import dev.pgo.diff.internal.summary.MethodDetail.SiteValue;
import dev.pgo.format.model.Block;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Edge;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.SiteKind;
import dev.pgo.format.model.Unsigned;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Turns a method's counts, which go by index, into its detail, which goes by offset and line. */
public final class MethodDetails {
    private MethodDetails() {}

    public static MethodDetail of(Counts record) {
        Counts counts = record.flow();
        return new MethodDetail(blocks(counts), edges(counts), branches(counts), sites(counts));
    }

    private static List<BlockCount> blocks(Counts counts) {
        MethodShape shape = counts.shape();
        List<BlockCount> blocks = new ArrayList<>();
        double total = counts.total();
        for (int i = 0; shape.blocksCounted() && i < shape.blocks().size(); i++) {
            Block block = shape.blocks().get(i);
            long count = counts.block(i);
            blocks.add(new BlockCount(block.offset(), block.line(), count, Shares.of(Unsigned.toDouble(count), total)));
        }
        return blocks;
    }

    private static List<EdgeCount> edges(Counts counts) {
        List<Block> blocks = counts.shape().blocks();
        List<EdgeCount> edges = new ArrayList<>();
        for (Edge edge : counts.shape().edges()) {
            edges.add(new EdgeCount(
                    blocks.get(edge.from()).offset(), blocks.get(edge.to()).offset(), counts.edge(edges.size())));
        }
        return edges;
    }

    private static List<Branch> branches(Counts counts) {
        List<Edge> edges = counts.shape().edges();
        List<Branch> branches = new ArrayList<>();
        int first = 0;
        for (int end = 1; end <= edges.size(); end++) {
            if (end == edges.size() || edges.get(end).from() != edges.get(first).from()) {
                if (end - first > 1) {
                    branches.add(branch(counts, first, end));
                }
                first = end;
            }
        }
        return branches;
    }

    private static Branch branch(Counts counts, int firstEdge, int endEdge) {
        MethodShape shape = counts.shape();
        long total = 0;
        for (int i = firstEdge; i < endEdge; i++) {
            total = Unsigned.add(total, counts.edge(i));
        }
        List<Side> sides = new ArrayList<>();
        for (int i = firstEdge; i < endEdge; i++) {
            Block to = shape.blocks().get(shape.edges().get(i).to());
            sides.add(new Side(to.offset(), to.line(), counts.edge(i), Shares.ofCounts(counts.edge(i), total)));
        }
        Block from = shape.blocks().get(shape.edges().get(firstEdge).from());
        return new Branch(from.offset(), from.lastOffset(), from.lastLine(), total, List.copyOf(sides));
    }

    private static List<SiteCounts> sites(Counts counts) {
        List<SiteCounts> sites = new ArrayList<>();
        for (int i = 0; i < counts.shape().sites().size(); i++) {
            Histogram histogram = counts.site(i);
            long total = histogram.total();
            List<SiteValue> values = histogram.values().stream()
                    .sorted((x, y) -> Long.compareUnsigned(y.count(), x.count()))
                    .map(value -> new SiteValue(
                            value.name(), value.count(), value.bytes(), Shares.ofCounts(value.count(), total)))
                    .toList();
            sites.add(new SiteCounts(counts.shape().sites().get(i), total, histogram.other(), values));
        }
        sites.removeIf(each -> each.site().kind() == SiteKind.OPAQUE);
        sites.sort(Comparator.comparingInt(each -> each.site().offset()));
        return sites;
    }
}
