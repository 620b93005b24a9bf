package dev.pgo.diff.internal.align;

import dev.pgo.format.model.MethodShape;

/** Aligns two shapes. */
public final class Aligner {
    private Aligner() {}

    /** The partners of a method's parts. */
    public record Maps(IndexMap blocks, IndexMap edges, IndexMap calls, IndexMap sites) {
        public Maps inverse() {
            return new Maps(blocks.inverse(), edges.inverse(), calls.inverse(), sites.inverse());
        }
    }

    /** Returns whether counts compare index by index. Foreign hashes can collide, so the sizes must agree as well. */
    public static boolean sameSchema(MethodShape a, MethodShape b) {
        return a.schema() == b.schema()
                && a.hasEntries() == b.hasEntries()
                && a.blocksCounted() == b.blocksCounted()
                && a.blocks().size() == b.blocks().size()
                && a.edges().size() == b.edges().size();
    }

    public static Maps align(MethodShape a, MethodShape b) {
        IndexMap sites = new IndexMap(a.sites().size(), b.sites().size());
        IndexMap calls = new IndexMap(a.calls().size(), b.calls().size());
        if (sameSchema(a, b)) {
            for (int i = 0; i < a.sites().size(); i++) {
                int j = java.util.Collections.binarySearch(b.sites(), a.sites().get(i));
                if (j >= 0) {
                    sites.link(i, j);
                }
            }
            return new Maps(IndexMap.identity(a.blocks().size()), IndexMap.identity(a.edges().size()), calls, sites);
        }
        return new Maps(new IndexMap(a.blocks().size(), b.blocks().size()), new IndexMap(a.edges().size(), b.edges().size()), calls, sites);
    }
}
