package dev.pgo.diff.internal.summary;

import dev.pgo.format.internal.place.Places;
import dev.pgo.format.model.Block;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Edge;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Place;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import dev.pgo.format.model.Unsigned;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * The inside of one method. Blocks are named by their offsets, line 0 means unknown, and counts are unsigned.
 *
 * @param blocks in code order; empty where the toolchain counts only edges
 * @param edges by source and then target
 * @param branches the blocks with more than one way out, in code order
 * @param sites in code order
 */
public record MethodDetail(
        List<BlockCount> blocks, List<EdgeCount> edges, List<Branch> branches, List<SiteCounts> sites) {

    /** How often a block began. In a sample profile it has a place. */
    public record BlockCount(int offset, int line, long count, Optional<Location> place) {}

    /** A {@link Place}, with its line and discriminator as unsigned numbers. */
    public record Location(int depth, long line, long discriminator, String callee) {}

    /** How often control went from one block to another. */
    public record EdgeCount(int from, int to, long count) {}

    /**
     * A conditional jump or a switch.
     *
     * @param offset of the instruction
     * @param total the sum of its sides
     * @param sides in code order
     */
    public record Branch(int offset, int line, long total, List<Side> sides) {}

    /**
     * One way out of a branch.
     *
     * @param to the offset of the block that it leads to
     * @param line of that block
     * @param share of the branch's total; 0 if the branch never ran
     */
    public record Side(int to, int line, long count, double share) {}

    /**
     * What a site saw.
     *
     * @param total observations, {@code other} included
     * @param other observations of values that were not kept
     * @param values most frequent first
     */
    public record SiteCounts(Site site, long total, long other, List<SiteValue> values) {}

    /**
     * One type, function or number at a site.
     *
     * @param bytes at allocation and native sites; otherwise 0
     * @param share of the site's total
     */
    public record SiteValue(String name, long count, long bytes, double share) {}

    /** Turns a method's counts, which go by index, into its detail. */
    public static MethodDetail of(Counts record) {
        Counts counts = record.flow();
        List<Branch> branches = counts.shape().branches().stream()
                .map(branch -> branch(counts, branch.firstEdge(), branch.endEdge()))
                .toList();
        return new MethodDetail(blocks(counts), edges(counts), branches, sites(counts));
    }

    private static List<BlockCount> blocks(Counts counts) {
        MethodShape shape = counts.shape();
        List<BlockCount> blocks = new ArrayList<>();

        for (int i = 0; shape.blocksCounted() && i < shape.blocks().size(); i++) {
            Block block = shape.blocks().get(i);
            Optional<Location> place =
                    Places.in(shape) ? Optional.of(location(Places.of(shape, block.offset()))) : Optional.empty();
            blocks.add(new BlockCount(block.offset(), block.line(), counts.block(i), place));
        }
        return blocks;
    }

    private static Location location(Place place) {
        return new Location(
                place.depth(),
                Integer.toUnsignedLong(place.line()),
                Integer.toUnsignedLong(place.discriminator()),
                place.callee());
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
        return new Branch(from.lastOffset(), from.lastLine(), total, List.copyOf(sides));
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
