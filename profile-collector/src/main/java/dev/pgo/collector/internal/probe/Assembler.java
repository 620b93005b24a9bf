package dev.pgo.collector.internal.probe;

import dev.pgo.collector.internal.plan.ProbePlan;
import dev.pgo.collector.internal.plan.UnmeasurableException;
import dev.pgo.collector.internal.runtime.PgoCounters;
import dev.pgo.collector.internal.runtime.PgoHost;
import dev.pgo.collector.internal.runtime.PgoSlot;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Writes the short sequences that probes are made of. New locals go above all of the method's own, which keeps those
 * where debuggers and exception messages expect them: first the counters, then the position, then scratch space.
 */
final class Assembler implements Opcodes {
    static final String COUNTERS = Type.getInternalName(PgoCounters.class);

    /** The most that any probe adds to the operand stack. */
    private static final int PROBE_STACK = 7;

    private static final int MOST_SLOTS = 65_535;

    final MethodVisitor out;
    final boolean hasCounters;
    final boolean hasPosition;
    final int countersLocal;
    final int scratchLocal;

    private final int maxStack;
    private int maxLocals;

    Assembler(ProbePlan plan, MethodVisitor out) {
        this.out = out;
        hasCounters = plan.counterCount > PgoSlot.ENTRIES + 1;
        hasPosition = plan.hasPositions;
        countersLocal = plan.graph.code.maxLocals;
        scratchLocal = countersLocal + (hasCounters ? 1 : 0) + (hasPosition ? 1 : 0);
        maxLocals = scratchLocal;
        maxStack = plan.graph.code.maxStack + PROBE_STACK;
    }

    void push(int value) {
        if (value >= 0 && value <= 5) {
            out.visitInsn(ICONST_0 + value);
        } else if (value == (byte) value) {
            out.visitIntInsn(BIPUSH, value);
        } else if (value == (short) value) {
            out.visitIntInsn(SIPUSH, value);
        } else {
            out.visitLdcInsn(value);
        }
    }

    void call(String owner, String name, String descriptor) {
        out.visitMethodInsn(INVOKESTATIC, owner, name, descriptor, false);
    }

    void loadCounters() {
        out.visitVarInsn(ALOAD, countersLocal);
    }

    /** Writes {@code counters[counter]++}, or nothing for counter 0. */
    void count(int counter) {
        if (counter != 0) {
            loadCounters();
            push(counter);
            increment();
        }
    }

    /** Writes {@code position = counter}. */
    void setPosition(int counter) {
        push(counter);
        out.visitVarInsn(ISTORE, countersLocal + 1);
    }

    /** Writes {@code counters[position]++}. */
    void countPosition() {
        loadCounters();
        out.visitVarInsn(ILOAD, countersLocal + 1);
        increment();
    }

    /** Stores the top of the stack at an offset into the scratch space. */
    void store(int opcode, int offset) {
        out.visitVarInsn(opcode, scratchLocal + offset);
        maxLocals = Math.max(maxLocals, scratchLocal + offset + (opcode == LSTORE || opcode == DSTORE ? 2 : 1));
    }

    void load(int opcode, int offset) {
        out.visitVarInsn(opcode, scratchLocal + offset);
    }

    void finish() {
        if (maxStack > MOST_SLOTS || maxLocals > MOST_SLOTS) {
            throw new UnmeasurableException("it has no room for the probes' variables");
        }
        out.visitMaxs(maxStack, maxLocals);
    }

    private void increment() {
        if (PgoHost.HAS_VIRTUAL_THREADS) {
            call(COUNTERS, "count", "([JI)V");
            return;
        }
        out.visitInsn(DUP2);
        out.visitInsn(LALOAD);
        out.visitInsn(LCONST_1);
        out.visitInsn(LADD);
        out.visitInsn(LASTORE);
    }
}
