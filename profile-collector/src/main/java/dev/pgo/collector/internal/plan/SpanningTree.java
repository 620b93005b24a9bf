package dev.pgo.collector.internal.plan;

import dev.pgo.collector.internal.code.FlowGraph;
import java.util.Arrays;
import org.objectweb.asm.Opcodes;

/**
 * Picks the edges that need no counter: at most one out of each block, with no cycle among them, the hottest first.
 *
 * <p>Because they all lead away from their blocks, each is what is left of its block's count. A frame that is still
 * running therefore looks as if it had gone on along them, which adds 1 to some counts and makes none negative.
 */
final class SpanningTree {
    static final int NONE = -1;

    private static final float TRIPS = 8;
    private static final int DEEPEST_LOOP = 20;
    private static final float THROWS = 0.01f;

    /** Counting such an edge takes a jump as well as a probe. */
    private static final float NEEDS_PAD = 1.1f;

    private SpanningTree() {}

    /** Returns each block's uncounted edge, or {@link #NONE}. */
    static int[] of(FlowGraph graph) {
        int[] treeEdge = new int[graph.blockCount];
        Arrays.fill(treeEdge, NONE);
        if (graph.edgeCount() == 0) {
            return treeEdge;
        }
        long[] byWeight = weigh(graph);
        Arrays.sort(byWeight);
        int[] towardsRoot = new int[graph.blockCount];
        for (int block = 0; block < towardsRoot.length; block++) {
            towardsRoot[block] = block;
        }
        for (int i = byWeight.length - 1; i >= 0; i--) {
            int edge = (int) byWeight[i];
            int source = graph.edgeSource[edge];
            if (treeEdge[source] == NONE) {
                int root = rootOf(towardsRoot, graph.edgeTarget[edge]);
                if (root != source) {
                    treeEdge[source] = edge;
                    towardsRoot[source] = root;
                }
            }
        }
        return treeEdge;
    }

    /** Returns each edge's estimated frequency in the high half of a long, and its index in the low half. */
    private static long[] weigh(FlowGraph graph) {
        int[] depth = loopDepths(graph);
        float[] reach = new float[graph.blockCount];
        long[] weights = new long[graph.edgeCount()];
        for (int block = 0; block < graph.blockCount; block++) {
            float share = reach[block] == 0 ? (graph.isHandler[block] ? THROWS : 1) : Math.min(1, reach[block]);
            int ways = 0;
            for (int edge = graph.firstEdge[block]; edge < graph.firstEdge[block + 1]; edge++) {
                int target = graph.edgeTarget[edge];
                ways += depth[target] >= depth[block] && !endsInThrow(graph, target) ? 1 : 0;
            }
            for (int edge = graph.firstEdge[block]; edge < graph.firstEdge[block + 1]; edge++) {
                int target = graph.edgeTarget[edge];
                float flow = endsInThrow(graph, target) ? share * THROWS : share / Math.max(1, ways);
                if (target > block) {
                    reach[target] += flow;
                }
                for (int level = Math.min(DEEPEST_LOOP, Math.min(depth[block], depth[target])); level > 0; level--) {
                    flow *= TRIPS;
                }
                if (target != block + 1 && graph.outDegree(block) > 1 && graph.inDegree[target] > 1) {
                    flow *= NEEDS_PAD;
                }
                weights[edge] = (long) Float.floatToRawIntBits(flow) << 32 | edge;
            }
        }
        return weights;
    }

    /** Takes a loop to be the code between a block and the last backward jump to it, as compilers lay loops out. */
    private static int[] loopDepths(FlowGraph graph) {
        int[] loopEnd = new int[graph.blockCount];
        for (int edge = 0; edge < graph.edgeCount(); edge++) {
            if (graph.edgeTarget[edge] <= graph.edgeSource[edge]) {
                loopEnd[graph.edgeTarget[edge]] = graph.edgeSource[edge] + 1;
            }
        }
        int[] depth = new int[graph.blockCount + 1];
        for (int block = 0; block < graph.blockCount; block++) {
            depth[block] += block == 0 ? 0 : depth[block - 1];
            if (loopEnd[block] > 0) {
                depth[block]++;
                depth[loopEnd[block]]--;
            }
        }
        return depth;
    }

    private static boolean endsInThrow(FlowGraph graph, int block) {
        return graph.last(block).opcode == Opcodes.ATHROW;
    }

    private static int rootOf(int[] towardsRoot, int block) {
        int at = block;
        while (towardsRoot[at] != at) {
            towardsRoot[at] = towardsRoot[towardsRoot[at]];
            at = towardsRoot[at];
        }
        return at;
    }
}
