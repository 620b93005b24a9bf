package dev.pgo.collector.internal.code;

import java.util.Arrays;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;

/**
 * A method's blocks and the normal edges between them, in code order. Two ways from one block to another are one edge.
 * {@code ret} has no edges: its block leaves the graph, and the block after a {@code jsr} is entered from outside.
 */
public final class FlowGraph {
    public final MethodCode code;
    public final int blockCount;

    /** The index of each block's first instruction, and at the end the length of the code. */
    public final int[] firstInstruction;

    /** The block of each instruction. */
    public final int[] blockOf;

    /** The index of each block's first edge, and at the end the number of edges. Edges rise by source and target. */
    public final int[] firstEdge;

    public final int[] edgeSource;
    public final int[] edgeTarget;
    public final boolean[] isHandler;

    /** How many edges enter each block. */
    public final int[] inDegree;

    public FlowGraph(MethodCode code) {
        this.code = code;
        Instruction[] instructions = code.instructions;
        boolean[] starts = new boolean[instructions.length + 1];
        int mostEdges = markStarts(starts);
        blockOf = new int[instructions.length];
        int[] firsts = new int[instructions.length + 1];
        int blocks = 0;
        for (int i = 0; i < instructions.length; i++) {
            if (starts[i]) {
                firsts[blocks++] = i;
            }
            blockOf[i] = blocks - 1;
        }
        firsts[blocks] = instructions.length;
        blockCount = blocks;
        firstInstruction = firsts;
        isHandler = new boolean[blocks];
        for (int i = 0; i < code.tryCatches.size(); i++) {
            isHandler[blockAt(code.tryCatches.get(i).handler())] = true;
        }
        firstEdge = new int[blocks + 1];
        inDegree = new int[blocks];
        edgeSource = new int[mostEdges + blocks];
        edgeTarget = new int[mostEdges + blocks];
        for (int block = 0; block < blocks; block++) {
            firstEdge[block + 1] = addEdges(block);
        }
    }

    public int edgeCount() {
        return firstEdge[blockCount];
    }

    public int outDegree(int block) {
        return firstEdge[block + 1] - firstEdge[block];
    }

    public Instruction first(int block) {
        return code.instructions[firstInstruction[block]];
    }

    public Instruction last(int block) {
        return code.instructions[firstInstruction[block + 1] - 1];
    }

    public int blockAt(Label label) {
        return blockOf[code.indexOf(label)];
    }

    /** Returns the index of the edge between two blocks, which must exist. */
    public int edge(int from, int to) {
        return Arrays.binarySearch(edgeTarget, firstEdge[from], firstEdge[from + 1], to);
    }

    /** Returns whether a subroutine returns to the block. */
    public boolean isReturnPoint(int block) {
        return block > 0 && last(block - 1).opcode == Opcodes.JSR;
    }

    /** Returns whether edges are not the only way into the block. */
    public boolean hasSideEntry(int block) {
        return block == 0 || isHandler[block] || isReturnPoint(block);
    }

    private int markStarts(boolean[] starts) {
        int jumps = 0;
        starts[0] = true;
        for (Instruction instruction : code.instructions) {
            if (instruction.endsBlock()) {
                starts[instruction.index + 1] = true;
                for (Label target : instruction.targets) {
                    starts[code.indexOf(target)] = true;
                    jumps++;
                }
            }
        }
        for (int i = 0; i < code.tryCatches.size(); i++) {
            starts[code.indexOf(code.tryCatches.get(i).handler())] = true;
        }
        return jumps;
    }

    private int addEdges(int block) {
        int start = firstEdge[block];
        int end = start;
        Instruction last = last(block);
        if (last.fallsThrough() && block + 1 < blockCount) {
            edgeTarget[end++] = block + 1;
        }
        for (Label target : last.targets) {
            edgeTarget[end++] = blockAt(target);
        }
        if (end - start > 2 || (end - start == 2 && edgeTarget[start] > edgeTarget[start + 1])) {
            Arrays.sort(edgeTarget, start, end);
        }
        int distinct = start;
        for (int i = start; i < end; i++) {
            if (i == start || edgeTarget[i] != edgeTarget[distinct - 1]) {
                edgeSource[distinct] = block;
                edgeTarget[distinct++] = edgeTarget[i];
                inDegree[edgeTarget[i]]++;
            }
        }
        return distinct;
    }
}
