package dev.pgo.diff.internal.align;

import dev.pgo.format.model.Block;
import dev.pgo.format.model.Call;
import dev.pgo.format.model.Edge;
import dev.pgo.format.model.MethodShape;

/** A method's flow graph, indexed by block. */
final class Flow {
    final MethodShape shape;
    final BlockKeys keys;
    private final int[] firstEdge;
    private final int[] firstCall;
    private final int[][] successors;
    private final int[][] predecessors;
    private final long[] callKeys;
    private int returns;

    Flow(MethodShape shape) {
        this.shape = shape;
        keys = new BlockKeys(shape);
        int size = size();
        firstEdge = new int[size + 1];
        firstCall = new int[size + 1];
        successors = new int[size][];
        predecessors = new int[size][];
        callKeys = new long[shape.calls().size()];
        int[] entering = new int[size];
        for (Edge edge : shape.edges()) {
            firstEdge[edge.from() + 1]++;
            entering[edge.to()]++;
        }
        for (int i = 0; i < callKeys.length; i++) {
            Call call = shape.calls().get(i);
            firstCall[call.block() + 1]++;
            callKeys[i] = BlockKeys.nameKey(call);
        }
        for (int block = 0; block < size; block++) {
            returns += block(block).exit() == Block.Exit.RETURN ? 1 : 0;
            successors[block] = new int[firstEdge[block + 1]];
            predecessors[block] = new int[entering[block]];
            firstEdge[block + 1] += firstEdge[block];
            firstCall[block + 1] += firstCall[block];
        }
        for (int i = shape.edges().size() - 1; i >= 0; i--) {
            Edge edge = shape.edges().get(i);
            successors[edge.from()][i - firstEdge[edge.from()]] = edge.to();
            predecessors[edge.to()][--entering[edge.to()]] = edge.from();
        }
    }

    int size() {
        return shape.blocks().size();
    }

    Block block(int block) {
        return shape.blocks().get(block);
    }

    /** Returns the targets of a block's edges, in rising order, which is that of the edges. */
    int[] successors(int block) {
        return successors[block];
    }

    /** Returns the sources of the edges into a block, in rising order. */
    int[] predecessors(int block) {
        return predecessors[block];
    }

    boolean isOnlyReturn(int block) {
        return returns == 1 && block(block).exit() == Block.Exit.RETURN;
    }

    int firstEdge(int block) {
        return firstEdge[block];
    }

    /** Returns the index of a block's first call. That of the next block ends the range. */
    int firstCall(int block) {
        return firstCall[block];
    }

    long callKey(int call) {
        return callKeys[call];
    }

    /** Returns whether an edge is the jump of a two-way branch, as opposed to its fall-through or any other edge. */
    boolean isJump(int from, int to) {
        return to != from + 1 && block(from).exit() == Block.Exit.BRANCH;
    }
}
