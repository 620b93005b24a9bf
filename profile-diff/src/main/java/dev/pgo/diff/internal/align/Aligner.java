package dev.pgo.diff.internal.align;

import dev.pgo.format.internal.place.Places;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Site;
import java.util.BitSet;
import java.util.Collections;
import java.util.Objects;

/** Aligns two shapes, by the best evidence that their toolchain records. */
public final class Aligner {
    private Aligner() {}

    /** The partners of a method's parts. */
    public record Maps(IndexMap blocks, IndexMap edges, IndexMap calls, IndexMap sites) {
        static Maps empty(MethodShape a, MethodShape b) {
            return new Maps(
                    new IndexMap(a.blocks().size(), b.blocks().size()),
                    new IndexMap(a.edges().size(), b.edges().size()),
                    new IndexMap(a.calls().size(), b.calls().size()),
                    new IndexMap(a.sites().size(), b.sites().size()));
        }

        public Maps inverse() {
            return new Maps(blocks.inverse(), edges.inverse(), calls.inverse(), sites.inverse());
        }
    }

    /** Returns whether counts compare index by index. Equal hashes do not show arms that changed places. */
    @SuppressWarnings("ReferenceEquality") // A shortcut: one reader gives profiles of one build the same objects.
    public static boolean sameSchema(MethodShape a, MethodShape b) {
        return a == b || (sameGraph(a, b) && !(hasFingerprints(a) && hasFingerprints(b) && SwappedArms.between(a, b)));
    }

    /** Foreign hashes can collide, so the sizes must agree as well. */
    private static boolean sameGraph(MethodShape a, MethodShape b) {
        return a.schema() == b.schema()
                && a.hasEntries() == b.hasEntries()
                && a.blocksCounted() == b.blocksCounted()
                && a.blocks().size() == b.blocks().size()
                && a.edges().size() == b.edges().size()
                && (!hasFingerprints(a) || a.edges().equals(b.edges()));
    }

    /** Returns whether a shape says what its blocks do. */
    public static boolean hasFingerprints(MethodShape shape) {
        return !shape.blocks().isEmpty() && shape.blocks().get(0).fingerprint() != 0;
    }

    public static Maps align(MethodShape a, MethodShape b) {
        if (!sameGraph(a, b) && a.compareTo(b) > 0) {
            // Ties are broken by index, so one fixed direction makes the result the same both ways.
            return align(b, a).inverse();
        }
        Maps maps = Maps.empty(a, b);
        if (sameSchema(a, b)) {
            byIndex(a, b, maps);
        } else if (Places.in(a) && Places.in(b)) {
            byPlace(a, b, maps);
        } else if (hasFingerprints(a) && hasFingerprints(b)) {
            Flow flowA = new Flow(a);
            Flow flowB = new Flow(b);
            if (sameGraph(a, b)) {
                maps.blocks.linkByIndex();
            } else {
                new BlockAligner(flowA, flowB, maps.blocks).run();
            }
            SwappedArms.follow(flowA, flowB, maps.blocks);
            new PartAligner(flowA, flowB, maps).run();
        } else if (!isBareCounters(a) && !isBareCounters(b)) {
            new OffsetAligner(a, b, maps).run();
        }
        return maps;
    }

    /** Returns whether nothing is known of a shape's counters but their number, as in LLVM. */
    public static boolean isBareCounters(MethodShape shape) {
        return shape.blocksCounted() && shape.edges().isEmpty() && shape.hasPlainBlocks();
    }

    private static void byPlace(MethodShape a, MethodShape b, Maps maps) {
        int[] blocks = Places.indices(a, b);
        for (int i = 0; i < blocks.length; i++) {
            if (blocks[i] >= 0) {
                maps.blocks.link(i, blocks[i]);
            }
        }
        for (int i = 0; i < a.sites().size(); i++) {
            Site site = a.sites().get(i);
            int j = Collections.binarySearch(b.sites(), Places.site(site.kind(), blocks[site.block()]));
            if (j >= 0) {
                maps.sites.link(i, j);
            }
        }
    }

    /**
     * Aligns two flow graphs, without some blocks of each.
     *
     * @param loosely whether to go on to blocks that only stand in the same place. A diff would claim too much with those,
     *     but for a build that has not run, their counts are the best guess there is
     */
    public static Maps alignParts(MethodShape a, BitSet outA, MethodShape b, BitSet outB, boolean loosely) {
        Maps maps = Maps.empty(a, b);
        Flow flowA = new Flow(a);
        Flow flowB = new Flow(b);
        BlockAligner blocks = new BlockAligner(flowA, flowB, maps.blocks);
        blocks.leaveOut(outA, outB);
        blocks.run();
        if (loosely) {
            blocks.fillGaps();
        }
        SwappedArms.follow(flowA, flowB, maps.blocks);
        new PartAligner(flowA, flowB, maps).run();
        return maps;
    }

    /** Aligns two rows of counters of different schemas, both with code, given the partners in their graphs. */
    public static Maps alignByCode(MethodShape a, MethodShape b, Maps graphs) {
        Maps maps = Maps.empty(a, b);
        CounterAligner.align(a, Objects.requireNonNull(a.code()), b, Objects.requireNonNull(b.code()), graphs, maps);
        return maps;
    }

    private static void byIndex(MethodShape a, MethodShape b, Maps maps) {
        maps.blocks.linkByIndex();
        maps.edges.linkByIndex();
        maps.calls.linkByIndex();
        for (int i = 0; i < a.sites().size(); i++) {
            int j = Collections.binarySearch(b.sites(), a.sites().get(i));
            if (j >= 0) {
                maps.sites.link(i, j);
            }
        }
    }
}
