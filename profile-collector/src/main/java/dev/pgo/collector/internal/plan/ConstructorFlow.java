package dev.pgo.collector.internal.plan;

import dev.pgo.collector.internal.code.FlowGraph;
import dev.pgo.collector.internal.code.Frame;
import dev.pgo.collector.internal.code.Instruction;
import dev.pgo.collector.internal.code.MethodCode;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * Finds where {@code this} is still uninitialised. The verifier wants one kind of handler before a constructor's call of
 * {@code super(...)} or {@code this(...)}, another kind after it, and none around it.
 */
public final class ConstructorFlow implements Opcodes {
    /** The state of {@code this} at an instruction. */
    public enum State {
        UNINITIALISED,
        /** The instruction is the call that initialises it. */
        INITIALISING,
        READY,
        /** The instruction can never run. */
        UNREACHABLE
    }

    private final FlowGraph graph;
    private final MethodCode code;
    private final @Nullable State @Nullable [] states;

    ConstructorFlow(FlowGraph graph) {
        this.graph = graph;
        this.code = graph.code;
        if (!code.name.equals("<init>")) {
            states = null;
            return;
        }
        @Nullable State[] found = new State[code.instructions.length];
        states = found;
        int[] pending = new int[found.length];
        walk(found, pending, 0, State.UNINITIALISED, 0);
        for (boolean progress = true; progress; ) {
            progress = false;
            for (MethodCode.TryCatch range : code.tryCatches) {
                int handler = graph.blockAt(range.handler());
                for (int i = code.indexOf(range.start()); i < code.indexOf(range.end()); i++) {
                    if (found[graph.firstInstruction[handler]] != null) {
                        break;
                    }
                    if (found[i] != null) {
                        walk(found, pending, handler, found[i] == State.READY ? State.READY : State.UNINITIALISED, 0);
                        progress = true;
                    }
                }
            }
        }
    }

    /** Returns the state before an instruction. Outside constructors it is always ready. */
    public State at(int instruction) {
        if (states == null) {
            return State.READY;
        }
        State state = states[instruction];
        return state == null ? State.UNREACHABLE : state;
    }

    /** Follows every path from a block. {@code pending} counts the new objects that a like call could initialise. */
    private void walk(@Nullable State[] found, int[] pending, int from, State state, int depth) {
        int[] work = new int[graph.blockCount];
        int size = enqueue(found, pending, work, 0, from, state, depth);
        while (size > 0) {
            int block = work[--size];
            int start = graph.firstInstruction[block];
            State now = found[start] == State.READY ? State.READY : State.UNINITIALISED;
            int open = pending[start];
            for (int i = start; i < graph.firstInstruction[block + 1]; i++) {
                Instruction instruction = code.instructions[i];
                found[i] = now;
                if (now == State.READY) {
                    continue;
                }
                if (instruction.opcode >= ISTORE && instruction.opcode <= ASTORE && instruction.operand == 0) {
                    throw unusual();
                } else if (instruction.opcode == NEW && isOwnOrSuper(instruction)) {
                    open++;
                } else if (instruction.name.equals("<init>") && isOwnOrSuper(instruction) && open-- == 0) {
                    found[i] = State.INITIALISING;
                    now = State.READY;
                }
            }
            for (int edge = graph.firstEdge[block]; edge < graph.firstEdge[block + 1]; edge++) {
                size = enqueue(found, pending, work, size, graph.edgeTarget[edge], now, open);
            }
            if (block + 1 < graph.blockCount && graph.isReturnPoint(block + 1)) {
                size = enqueue(found, pending, work, size, block + 1, now, open);
            }
        }
    }

    private int enqueue(
            @Nullable State[] found, int[] pending, int[] work, int size, int block, State state, int open) {
        int start = graph.firstInstruction[block];
        if (found[start] != null) {
            return size;
        }
        Frame frame = code.instructions[start].frame;
        if (frame != null && isUninitialised(frame) != (state == State.UNINITIALISED)) {
            throw unusual();
        }
        found[start] = state;
        pending[start] = open;
        work[size] = block;
        return size + 1;
    }

    private static boolean isUninitialised(Frame frame) {
        return frame.locals.length > 0 && UNINITIALIZED_THIS.equals(frame.locals[0]);
    }

    private boolean isOwnOrSuper(Instruction instruction) {
        return instruction.owner.equals(code.owner.name) || instruction.owner.equals(code.owner.superName);
    }

    private static UnmeasurableException unusual() {
        return new UnmeasurableException("the constructor handles its uninitialised object in an unusual way");
    }
}
