package dev.pgo.diff.internal.match;

import dev.pgo.diff.internal.align.Aligner;
import dev.pgo.diff.internal.align.IndexMap;
import dev.pgo.format.model.MethodShape;
import org.jspecify.annotations.Nullable;

/**
 * Which blocks, edges, calls and sites of two versions of a method are the same ones. Each map is one to one, takes and
 * gives indices into the shapes' lists, and gives {@link #NONE} where there is no partner or the evidence is unclear.
 */
public final class Alignment {
    /** The index of no partner. */
    public static final int NONE = IndexMap.NONE;

    private final MethodShape a;
    private final MethodShape b;
    private final Aligner.Maps maps;

    private final @Nullable Alignment graphs;

    private Alignment(MethodShape a, MethodShape b, Aligner.Maps maps, @Nullable Alignment graphs) {
        this.graphs = graphs;
        this.a = a;
        this.b = b;
        this.maps = maps;
    }

    /**
     * Aligns two shapes in close to linear time. Shapes of one schema align index by index, unless arms changed places. Swapping the arguments
     * gives the inverse maps.
     */
    public static Alignment of(MethodShape a, MethodShape b) {
        if (a.code() == null || b.code() == null || Aligner.sameSchema(a, b)) {
            return new Alignment(a, b, Aligner.align(a, b), null);
        }
        Alignment graphs = of(a.graph(), b.graph());
        return new Alignment(a, b, Aligner.alignByCode(a, b, graphs.maps), graphs);
    }

    /** Returns the alignment of the two shapes' {@linkplain MethodShape#graph() graphs}. */
    public Alignment ofGraphs() {
        if (graphs != null) {
            return graphs;
        }
        return a.code() == null && b.code() == null ? this : of(a.graph(), b.graph());
    }

    /** Returns the same alignment, from B to A. */
    public Alignment inverse() {
        return new Alignment(b, a, maps.inverse(), graphs == null ? null : graphs.inverse());
    }

    /** Returns B's block for one of A's. */
    public int block(int indexInA) {
        return maps.blocks().inB(indexInA);
    }

    /** Returns B's edge for one of A's. Both leave aligned blocks the same way, though their targets may be new. */
    public int edge(int indexInA) {
        return maps.edges().inB(indexInA);
    }

    /** Returns B's call for one of A's. */
    public int call(int indexInA) {
        return maps.calls().inB(indexInA);
    }

    /** Returns B's site for one of A's. */
    public int site(int indexInA) {
        return maps.sites().inB(indexInA);
    }

    /** Returns B's counter for one of A's {@link MethodShape#counterCount()} counters. */
    public int counter(int indexInA) {
        if (a.blocksCounted() != b.blocksCounted()) {
            return NONE;
        }
        if (a.blocksCounted()) {
            return block(indexInA);
        }
        if (a.hasEntries() && indexInA == 0) {
            return b.hasEntries() ? 0 : NONE;
        }
        int edge = edge(a.hasEntries() ? indexInA - 1 : indexInA);
        return edge != NONE && b.hasEntries() ? edge + 1 : edge;
    }
}
