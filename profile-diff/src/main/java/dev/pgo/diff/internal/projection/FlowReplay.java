package dev.pgo.diff.internal.projection;

import dev.pgo.diff.internal.match.Alignment;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Edge;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Unsigned;
import java.util.List;
import java.util.Optional;

/**
 * Sends an older run's entries through the newer flow graph. A branch that both have keeps the older odds, and a new
 * branch has the newer ones. So code that an edit left in peace keeps its counts, and code behind a new guard gets what
 * the guard lets through.
 */
final class FlowReplay {
    // Odds of two runs can combine into a loop that neither had. Such a result is not believed.
    private static final double MAX_GROWTH = 4;

    private final Counts older;
    private final Counts newer;
    private final Alignment forward;
    private final Alignment back;
    private final MethodShape shape;
    private final List<Edge> edges;
    private final Flow before;
    private final Flow after;

    /** What enters and leaves each block by edges. */
    private static final class Flow {
        final double[] in;
        final double[] out;

        Flow(Counts counts) {
            in = new double[counts.shape().blocks().size()];
            out = new double[in.length];
            for (int i = 0; i < counts.shape().edges().size(); i++) {
                Edge edge = counts.shape().edges().get(i);
                in[edge.to()] += Unsigned.toDouble(counts.edge(i));
                out[edge.from()] += Unsigned.toDouble(counts.edge(i));
            }
        }
    }

    FlowReplay(Counts older, Counts newer, Alignment forward) {
        this.older = older;
        this.newer = newer;
        this.forward = forward;
        back = forward.inverse();
        shape = newer.shape();
        edges = shape.edges();
        before = new Flow(older);
        after = new Flow(newer);
    }

    /** Replaces first estimates of the blocks and edges, so that each block's edges add up to it. */
    void adjust(long[] blockCounts, long[] edgeCounts) {
        double[] odds = new double[edges.size()];
        for (int from = 0, to = 0; from < odds.length; from = to) {
            while (to < odds.length && edges.get(to).from() == edges.get(from).from()) {
                to++;
            }
            fillOdds(odds, from, to);
        }
        Optional<double[]> solved = inflow().flatMap(inflow -> FlowSolver.solve(edges, odds, inflow))
                .filter(flow -> isBelievable(flow, blockCounts));
        if (solved.isPresent()) {
            for (int i = 0; i < blockCounts.length; i++) {
                boolean ran = back.block(i) != Alignment.NONE && older.block(back.block(i)) != 0;
                blockCounts[i] = rounded(solved.get()[i], ran);
            }
        }
        for (int i = 0; i < odds.length; i++) {
            double flow = Unsigned.toDouble(blockCounts[edges.get(i).from()]) * odds[i];
            edgeCounts[i] = rounded(flow, olderEdge(i) > 0);
        }
    }

    /** Sets the chance that a block is left by each of its edges, which are those in the range. */
    private void fillOdds(double[] odds, int from, int to) {
        int block = edges.get(from).from();
        double aligned = 0;
        double fresh = 0;
        double targets = 0;
        for (int i = from; i < to; i++) {
            aligned += olderEdge(i);
            fresh += back.edge(i) == Alignment.NONE ? newerShare(i) : 0;
            targets += olderBlock(edges.get(i).to());
        }
        double completes = completes(block);
        for (int i = from; i < to; i++) {
            double share;
            if (aligned > 0 && back.edge(i) != Alignment.NONE) {
                share = Math.max(0, 1 - fresh) * olderEdge(i) / aligned;
            } else if (aligned > 0 || after.out[block] > 0) {
                share = newerShare(i);
            } else {
                // The newer run never came here, so the older counts of the targets are the only evidence.
                share = targets > 0 ? olderBlock(edges.get(i).to()) / targets : 1.0 / (to - from);
            }
            odds[i] = completes * share;
        }
    }

    /** Returns the chance that a block that has edges is left by one, rather than by an exception. */
    private double completes(int block) {
        int was = back.block(block);
        if (was != Alignment.NONE && before.out[was] > 0) {
            return Math.min(1, before.out[was] / olderBlock(block));
        }
        return newer.block(block) == 0 ? 1 : Math.min(1, after.out[block] / Unsigned.toDouble(newer.block(block)));
    }

    /** Returns what enters each block other than by an edge, unless a handler that ran was added or removed. */
    private Optional<double[]> inflow() {
        for (int i = 0; i < before.in.length; i++) {
            if (older.shape().blocks().get(i).handler()
                    && Unsigned.toDouble(older.block(i)) > before.in[i]
                    && forward.block(i) == Alignment.NONE) {
                return Optional.empty();
            }
        }
        double[] inflow = new double[after.in.length];
        for (int i = 0; i < inflow.length; i++) {
            if (!shape.blocks().get(i).handler()) {
                continue;
            }
            if (back.block(i) != Alignment.NONE) {
                inflow[i] = Math.max(0, olderBlock(i) - before.in[back.block(i)]);
            } else if (Unsigned.toDouble(newer.block(i)) > after.in[i]) {
                return Optional.empty();
            }
        }
        inflow[0] += Unsigned.toDouble(older.entries());
        return Optional.of(inflow);
    }

    private boolean isBelievable(double[] flow, long[] firstEstimates) {
        double solved = 0;
        double estimated = 0;
        for (int i = 0; i < flow.length; i++) {
            solved += flow[i];
            estimated += Unsigned.toDouble(firstEstimates[i]);
        }
        double atNewerPace = newer.entries() == 0
                ? 0
                : newer.total() * Unsigned.toDouble(older.entries()) / Unsigned.toDouble(newer.entries());
        return solved > 0 && solved <= MAX_GROWTH * Math.max(estimated, atNewerPace);
    }

    private double olderBlock(int block) {
        return back.block(block) == Alignment.NONE ? 0 : Unsigned.toDouble(older.block(back.block(block)));
    }

    private double olderEdge(int edge) {
        return back.edge(edge) == Alignment.NONE ? 0 : Unsigned.toDouble(older.edge(back.edge(edge)));
    }

    private double newerShare(int edge) {
        double all = after.out[edges.get(edge).from()];
        return all == 0 ? 0 : Unsigned.toDouble(newer.edge(edge)) / all;
    }

    private static long rounded(double flow, boolean aboveZero) {
        long count = Unsigned.nearest(flow);
        return count == 0 && aboveZero ? 1 : count;
    }
}
