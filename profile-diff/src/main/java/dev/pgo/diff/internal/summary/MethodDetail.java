package dev.pgo.diff.internal.summary;

import dev.pgo.format.model.Site;
import java.util.List;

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

    /**
     * How often a block began.
     *
     * @param share of the method's counts
     */
    public record BlockCount(int offset, int line, long count, double share) {}

    /** How often control went from one block to another. */
    public record EdgeCount(int from, int to, long count) {}

    /**
     * A conditional jump or a switch.
     *
     * @param block the offset of the block that it ends
     * @param offset of the instruction
     * @param total the sum of its sides
     * @param sides in code order
     */
    public record Branch(int block, int offset, int line, long total, List<Side> sides) {}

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

    /** Copies the lists. */
    public MethodDetail {
        blocks = List.copyOf(blocks);
        edges = List.copyOf(edges);
        branches = List.copyOf(branches);
        sites = List.copyOf(sites);
    }
}
