package dev.pgo.diff.internal.projection;

import dev.pgo.diff.internal.align.Aligner;
import dev.pgo.diff.internal.match.Alignment;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodShape;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;

/**
 * A's counts on B's code, for one method. The three ways differ in what they give to the code that only B has:
 *
 * <ul>
 *   <li>{@link #aligned} gives it nothing, for comparing;
 *   <li>{@link #estimated} gives it the odds of a run of B, for blending;
 *   <li>{@link #inferred} gives it what the counts around it leave over, for a build that has not run.
 * </ul>
 */
public final class Projection {
    private final MethodShape from;
    private final MethodShape to;
    private final Alignment alignment;

    private Projection(MethodShape from, MethodShape to) {
        this.from = from;
        this.to = to;
        alignment = Alignment.of(from, to);
    }

    /** Aligns two versions of a method. */
    public static Projection of(MethodShape from, MethodShape to) {
        return new Projection(from, to);
    }

    /** Returns whether both versions tell their flow graphs, which {@link #inferred} needs. */
    public static boolean canInfer(MethodShape from, MethodShape to) {
        return isFlowGraph(from.graph()) && isFlowGraph(to.graph());
    }

    private static boolean isFlowGraph(MethodShape shape) {
        return shape.hasEntries() && shape.blocksCounted() && !shape.blocks().isEmpty();
    }

    public Alignment alignment() {
        return alignment;
    }

    /** Returns the counters and sites that have a partner, at its place. A's counts may lack some of its shape's sites. */
    public Counts aligned(Counts older) {
        long[] values = new long[to.valueCount()];
        int firstCounter = to.blocksCounted() && to.hasEntries() ? 1 : 0;
        for (int i = 0; i < from.counterCount(); i++) {
            if (alignment.counter(i) != Alignment.NONE) {
                values[firstCounter + alignment.counter(i)] = older.counter(i);
            }
        }
        List<Histogram> sites = new ArrayList<>(Collections.nCopies(to.sites().size(), Histogram.EMPTY));
        for (int i = 0; i < older.shape().sites().size(); i++) {
            int site =
                    Collections.binarySearch(from.sites(), older.shape().sites().get(i));
            if (site >= 0 && alignment.site(site) != Alignment.NONE) {
                sites.set(alignment.site(site), older.site(i));
            }
        }
        return Counts.of(to, values, sites);
    }

    /** Returns what the older run would have counted on B's code, where that code's own odds are the newer run's. */
    public Counts estimated(Counts older, Counts newer) {
        if (from.code() == null || to.code() == null) {
            return new Estimate(older, newer, alignment).counts();
        }
        // Only counters are stored, and the compiler derives the rest, so even rounding must not break the flow.
        Counts estimate = new Estimate(older.flow(), newer.flow(), alignment.ofGraphs()).counts();
        Inference inference = new Inference(to);
        inference.take(estimate, Aligner.align(to.graph(), to.graph()), 1);
        return inference.solve().asRecordOf(to);
    }

    /** Returns the counts on B's code that conserve flow and lie nearest to the older ones. */
    public Counts inferred(Counts older) {
        Inference inference = new Inference(to);
        inference.take(older.flow(), Aligner.alignParts(from.graph(), new BitSet(), to.graph(), new BitSet(), true), 1);
        return inference.solve().asRecordOf(to);
    }
}
