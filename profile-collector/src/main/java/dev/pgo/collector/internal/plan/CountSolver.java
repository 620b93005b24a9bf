package dev.pgo.collector.internal.plan;

import dev.pgo.collector.internal.runtime.PgoSlot;
import dev.pgo.format.model.Block;
import dev.pgo.format.model.Edge;
import dev.pgo.format.model.MethodShape;
import java.util.Arrays;
import java.util.List;

/**
 * Turns a method's counters into all its counts. A block's count is the sum of what enters it; its one uncounted edge
 * is that, less its exceptions and its other edges.
 */
public final class CountSolver {
    private static final int SITE = 0;
    private static final int LOSS = 1;
    private static final int PASS = 2;
    private static final int STEP_WIDTH = 3;

    private final MethodShape shape;
    private final int[] edgeCounter;
    private final int[] handlerCounter;
    private final int[] returnCounter;
    private final int[] steps;

    /** What happens inside blocks, as triples of block, kind and argument: by rising block, but each block backwards. */
    static final class Steps {
        private int[] triples = {};
        private int size;

        /** A site is reached by all that is left of the block's count. */
        void site(int block, int site) {
            add(block, SITE, site);
        }

        /** A counter of exceptions comes off it. */
        void loss(int block, int counter) {
            add(block, LOSS, counter);
        }

        /** A counter says what is left of it. */
        void pass(int block, int counter) {
            add(block, PASS, counter);
        }

        int[] toArray() {
            return size == triples.length ? triples : Arrays.copyOf(triples, size);
        }

        private void add(int block, int kind, int argument) {
            if (size == triples.length) {
                triples = Arrays.copyOf(triples, 2 * size + 4 * STEP_WIDTH);
            }
            triples[size++] = block;
            triples[size++] = kind;
            triples[size++] = argument;
        }
    }

    CountSolver(MethodShape shape, int[] edgeCounter, int[] handlerCounter, int[] returnCounter, int[] steps) {
        this.shape = shape;
        this.edgeCounter = edgeCounter;
        this.handlerCounter = handlerCounter;
        this.returnCounter = returnCounter;
        this.steps = steps;
    }

    /**
     * Returns the entries, blocks and edges, as a profile lays them out.
     *
     * @param reached receives, by site, how often a receiver site's call began or an allocation succeeded
     */
    public long[] solve(long[] counters, long[] reached) {
        List<Edge> edges = shape.edges();
        int blocks = handlerCounter.length;
        long[] values = new long[1 + blocks + edges.size()];
        long[] countedOut = new long[blocks];
        int[] treeEdge = new int[blocks];
        int[] waiting = new int[blocks];
        Arrays.fill(treeEdge, SpanningTree.NONE);
        values[0] = counters[PgoSlot.ENTRIES];
        values[1] = counters[PgoSlot.ENTRIES];
        for (int i = 0; i < edges.size(); i++) {
            Edge edge = edges.get(i);
            if (edgeCounter[i] == 0) {
                treeEdge[edge.from()] = i;
                waiting[edge.to()]++;
            } else {
                long count = counters[edgeCounter[i]];
                values[1 + blocks + i] = count;
                values[1 + edge.to()] += count;
                countedOut[edge.from()] += count;
            }
        }
        int[] stepsEnd = stepsEnds();
        for (int leaf = 0; leaf < blocks; leaf++) {
            // Follows the tree for as long as each next block has all its inflow.
            for (int block = leaf; waiting[block] == 0; ) {
                waiting[block] = -1;
                values[1 + block] += read(counters, handlerCounter[block]) + read(counters, returnCounter[block]);
                long left = walk(block, stepsEnd[block], values[1 + block], counters, reached);
                if (treeEdge[block] != SpanningTree.NONE) {
                    long flow = Math.max(0, left - countedOut[block]);
                    values[1 + blocks + treeEdge[block]] = flow;
                    block = edges.get(treeEdge[block]).to();
                    values[1 + block] += flow;
                    waiting[block]--;
                }
            }
        }
        return values;
    }

    /** Returns how many calls ended by returning. It is exact only for a plan that counts every exception. */
    public long returns(long[] counters) {
        long[] reached = new long[shape.sites().size()];
        long[] values = solve(counters, reached);
        int[] stepsEnd = stepsEnds();
        long returns = 0;
        for (int block = 0; block < stepsEnd.length; block++) {
            if (shape.blocks().get(block).exit() == Block.Exit.RETURN) {
                returns += walk(block, stepsEnd[block], values[1 + block], counters, reached);
            }
        }
        return returns;
    }

    private int[] stepsEnds() {
        int[] ends = new int[handlerCounter.length];
        for (int i = 0; i < steps.length; i += STEP_WIDTH) {
            ends[steps[i]] = i + STEP_WIDTH;
        }
        return ends;
    }

    private long walk(int block, int end, long count, long[] counters, long[] reached) {
        long left = count;
        for (int i = end - STEP_WIDTH; i >= 0 && steps[i] == block; i -= STEP_WIDTH) {
            int argument = steps[i + 2];
            switch (steps[i + 1]) {
                case SITE -> reached[argument] = left;
                case LOSS -> left = Math.max(0, left - counters[argument]);
                default -> left = counters[argument];
            }
        }
        return left;
    }

    private static long read(long[] counters, int counter) {
        return counter == 0 ? 0 : counters[counter];
    }
}
