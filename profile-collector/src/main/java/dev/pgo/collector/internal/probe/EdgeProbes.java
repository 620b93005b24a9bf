package dev.pgo.collector.internal.probe;

import dev.pgo.collector.internal.code.FlowGraph;
import dev.pgo.collector.internal.code.Frame;
import dev.pgo.collector.internal.plan.ProbePlan;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Places the probes of edges and handlers. An edge is counted at its source if that has no other, and at its target if
 * nothing else enters that. Otherwise its jump goes to a <em>pad</em>, which counts and goes on.
 *
 * <p>EdgeProbes stand just before their block and inside its try ranges. So they can use its frame, and the JIT sees any
 * monitor released on every path, without which it would not compile the method.
 */
final class EdgeProbes implements Opcodes {
    private static final int NONE = -1;

    private final ProbePlan plan;
    private final FlowGraph graph;
    private final Assembler assembler;
    private final MeterProbes meter;
    private final FrameWriter frames;
    private final MethodVisitor out;
    private final @Nullable Label[] blockLabels;
    private final @Nullable Label[] handlerPads;
    private final @Nullable Label[] edgePads;

    /** By block, the first edge with a pad; by edge, the next into the same block. */
    private final int[] firstPad;

    private final int[] nextPad;
    private final int[] counterAtStart;

    EdgeProbes(ProbePlan plan, Assembler assembler, FrameWriter frames, MeterProbes meter) {
        this.meter = meter;
        this.plan = plan;
        this.graph = plan.graph;
        this.assembler = assembler;
        this.frames = frames;
        this.out = assembler.out;
        blockLabels = new Label[graph.blockCount];
        handlerPads = new Label[graph.blockCount];
        edgePads = new Label[graph.edgeCount()];
        firstPad = new int[graph.blockCount];
        nextPad = new int[graph.edgeCount()];
        counterAtStart = new int[graph.blockCount];
        Arrays.fill(firstPad, NONE);
        for (int edge = 0; edge < graph.edgeCount(); edge++) {
            int target = graph.edgeTarget[edge];
            if (plan.edgeCounter[edge] == 0 || graph.outDegree(graph.edgeSource[edge]) == 1 || fallsThrough(edge)) {
                continue;
            }
            if (graph.inDegree[target] == 1 && !graph.hasSideEntry(target)) {
                counterAtStart[target] = plan.edgeCounter[edge];
            } else {
                edgePads[edge] = new Label();
                nextPad[edge] = firstPad[target];
                firstPad[target] = edge;
            }
        }
    }

    /** Returns where a jump from a block to an original label now goes. */
    Label jumpTarget(int from, Label original) {
        int target = graph.blockAt(original);
        Label pad = edgePads[graph.edge(from, target)];
        return pad != null ? pad : labelOf(blockLabels, target);
    }

    /** Returns where the exceptions for an original handler now go. */
    Label handler(Label original) {
        return labelOf(handlerPads, graph.blockAt(original));
    }

    /** Counts the only edge of a block, before the jump that ends it. */
    void beforeJump(int block) {
        if (graph.outDegree(block) == 1) {
            assembler.count(plan.edgeCounter[graph.firstEdge[block]]);
        }
    }

    /** Writes all that comes between the previous block's last instruction and this block's first. */
    void enter(int block) {
        boolean reachable = countArrival(block);
        Frame frame = graph.first(block).frame;
        Label start = labelOf(blockLabels, block);
        if (graph.isHandler[block]) {
            jumpIf(reachable, start);
            handlerPad(block, frame, start);
            reachable = true;
        }
        for (int edge = firstPad[block]; edge != NONE; edge = nextPad[edge]) {
            jumpIf(reachable, start);
            out.visitLabel(edgePads[edge]);
            frames.write(frame);
            assembler.count(plan.edgeCounter[edge]);
            reachable = true;
        }
        out.visitLabel(start);
        frames.write(frame);
        assembler.count(counterAtStart[block]);
    }

    /** Counts the way in from the code just above, and returns whether there is one. */
    private boolean countArrival(int block) {
        if (block == 0 || graph.isReturnPoint(block)) {
            assembler.count(plan.returnCounter[block]);
            return true;
        }
        if (!graph.last(block - 1).fallsThrough()) {
            return false;
        }
        if (graph.outDegree(block - 1) > 1 || !graph.last(block - 1).endsBlock()) {
            assembler.count(plan.edgeCounter[graph.edge(block - 1, block)]);
        }
        return true;
    }

    /**
     * Writes {@code try { counters[position]++; counters[handler]++; } catch (any) {}}. The guard keeps a stack overflow
     * in a probe from skipping the host's handler, and keeps a handler that covers itself compilable.
     */
    private void handlerPad(int block, @Nullable Frame frame, Label start) {
        Label guarded = new Label();
        Label done = new Label();
        Label guard = new Label();
        out.visitTryCatchBlock(guarded, done, guard, null);
        out.visitLabel(labelOf(handlerPads, block));
        frames.write(frame);
        assembler.store(ASTORE, 0);
        out.visitLabel(guarded);
        if (plan.hasPositions) {
            assembler.countPosition();
            meter.charge(0);
        }
        assembler.count(plan.handlerCounter[block]);
        out.visitLabel(done);
        assembler.load(ALOAD, 0);
        out.visitJumpInsn(GOTO, start);
        out.visitLabel(guard);
        frames.guard(frame);
        out.visitInsn(POP);
        assembler.load(ALOAD, 0);
    }

    private boolean fallsThrough(int edge) {
        int source = graph.edgeSource[edge];
        return graph.edgeTarget[edge] == source + 1 && graph.last(source).fallsThrough();
    }

    private void jumpIf(boolean reachable, Label target) {
        if (reachable) {
            out.visitJumpInsn(GOTO, target);
        }
    }

    private static Label labelOf(@Nullable Label[] labels, int block) {
        Label label = labels[block];
        if (label == null) {
            label = new Label();
            labels[block] = label;
        }
        return label;
    }
}
