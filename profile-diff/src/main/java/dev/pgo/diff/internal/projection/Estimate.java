package dev.pgo.diff.internal.projection;

import dev.pgo.diff.internal.match.Alignment;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Unsigned;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;

/**
 * What an older run of a method would have counted on the newer code.
 *
 * <p>Aligned counters keep the older counts, and new ones take the newer run's, scaled to the older run's volume. Where
 * the flow graph is known, {@link FlowReplay} then makes the counts agree with each other.
 */
final class Estimate {
    private final Counts older;
    private final Counts newer;
    private final Alignment forward;
    private final Alignment back;
    private final MethodShape shape;
    private final double volume;

    /** The alignment goes from the older shape to the newer. */
    Estimate(Counts older, Counts newer, Alignment alignment) {
        this.older = older;
        this.newer = newer;
        forward = alignment;
        back = alignment.inverse();
        shape = newer.shape();
        volume = volume();
    }

    Counts counts() {
        boolean bothCounted = shape.blocksCounted() && older.shape().blocksCounted();
        int blockCount = shape.blocksCounted() ? shape.blocks().size() : 0;
        long[] blocks =
                direct(blockCount, bothCounted ? back::block : block -> Alignment.NONE, older::block, newer::block);
        long[] edges = direct(shape.edges().size(), back::edge, older::edge, newer::edge);
        boolean bothEntered = shape.hasEntries() && older.shape().hasEntries();
        if (bothCounted && bothEntered && blockCount > 0) {
            new FlowReplay(older, newer, forward).adjust(blocks, edges);
        }

        long[] values = new long[shape.valueCount()];
        if (shape.hasEntries()) {
            values[0] = bothEntered ? older.entries() : scaled(newer.entries());
        }
        System.arraycopy(blocks, 0, values, shape.hasEntries() ? 1 : 0, blocks.length);
        System.arraycopy(edges, 0, values, values.length - edges.length, edges.length);
        List<Histogram> sites = new ArrayList<>();
        for (int site = 0; site < shape.sites().size(); site++) {
            sites.add(site(site, blocks));
        }
        return Counts.of(shape, values, sites);
    }

    private long[] direct(int size, IntUnaryOperator partner, IntToLongFunction before, IntToLongFunction after) {
        long[] counts = new long[size];
        for (int i = 0; i < size; i++) {
            int was = partner.applyAsInt(i);
            counts[i] = was == Alignment.NONE ? scaled(after.applyAsLong(i)) : before.applyAsLong(was);
        }
        return counts;
    }

    /** A site keeps its shares, and its total follows its block. */
    private Histogram site(int index, long[] blocks) {
        int was = back.site(index);
        Counts source = was == Alignment.NONE ? newer : older;
        int own = was == Alignment.NONE ? index : was;
        int from = source.shape().sites().get(own).block();
        int to = shape.sites().get(index).block();
        double factor = was == Alignment.NONE ? volume : 1;
        if (from >= 0 && to >= 0 && blocks.length > 0 && source.shape().blocksCounted() && source.block(from) != 0) {
            factor = Unsigned.toDouble(blocks[to]) / Unsigned.toDouble(source.block(from));
        }
        return was == Alignment.NONE && factor == 0
                ? Histogram.EMPTY
                : source.site(own).scaled(factor);
    }

    private long scaled(long newerCount) {
        return Unsigned.nearest(Unsigned.toDouble(newerCount) * volume);
    }

    /** Returns how much more the older run did than the newer: by aligned counters, or else by all. */
    private double volume() {
        double before = 0;
        double after = 0;
        for (int i = 0; i < older.shape().counterCount(); i++) {
            int partner = forward.counter(i);
            if (partner != Alignment.NONE) {
                before += Unsigned.toDouble(older.counter(i));
                after += Unsigned.toDouble(newer.counter(partner));
            }
        }
        if (before > 0 && after > 0) {
            return before / after;
        }
        return newer.total() > 0 ? older.total() / newer.total() : 0;
    }
}
