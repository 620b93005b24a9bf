package dev.pgo.collector.internal.probe;

import dev.pgo.collector.internal.code.Frame;
import dev.pgo.collector.internal.code.MethodCode;
import dev.pgo.collector.internal.plan.UnmeasurableException;
import dev.pgo.collector.internal.runtime.PgoCounters;
import dev.pgo.collector.internal.runtime.PgoHost;
import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Writes the short sequences that probes are made of. New locals go above all of the method's own, which keeps those
 * where debuggers and exception messages expect them: first the counters, then the position, then the meter and its readings, then scratch space.
 */
final class Assembler implements Opcodes {
    static final String COUNTERS = Type.getInternalName(PgoCounters.class);

    /** The most that any probe adds to the operand stack. */
    private static final int PROBE_STACK = 7;

    private static final int MOST_SLOTS = 65_535;

    final MethodVisitor out;

    /** The types of the new locals that hold their values throughout, as frames list them. */
    final List<Object> added = new ArrayList<>();

    /** The first new local, which is that of the counters where the method keeps them. */
    final int countersLocal;

    private int scratchLocal;
    private int maxStack;
    private int maxLocals;

    Assembler(MethodCode code, MethodVisitor out) {
        this.out = out;
        countersLocal = code.maxLocals;
        scratchLocal = countersLocal;
        maxLocals = scratchLocal;
        maxStack = code.maxStack + PROBE_STACK;
    }

    /** Returns a new local. All must be taken before any code is written. */
    int addLocal(Object type) {
        added.add(type);
        scratchLocal += Frame.width(type);
        maxLocals = scratchLocal;
        // The probes of the meter put all its readings on the stack.
        maxStack += LONG.equals(type) ? 1 : 0;
        return scratchLocal - Frame.width(type);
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
        loadPosition();
        increment();
    }

    void loadPosition() {
        out.visitVarInsn(ILOAD, countersLocal + 1);
    }

    /** Moves a call's arguments from the stack to scratch space, from offset 1 on, and returns their types. */
    Type[] spill(String descriptor) {
        Type[] arguments = Type.getArgumentTypes(descriptor);
        int offset = Type.getArgumentsAndReturnSizes(descriptor) >> 2;
        for (int i = arguments.length - 1; i >= 0; i--) {
            offset -= arguments[i].getSize();
            store(arguments[i].getOpcode(ISTORE), offset);
        }
        return arguments;
    }

    /** Pushes the arguments that {@link #spill} moved. */
    void restore(Type[] arguments) {
        int offset = 1;
        for (Type argument : arguments) {
            load(argument.getOpcode(ILOAD), offset);
            offset += argument.getSize();
        }
    }

    /** Stores the top of the stack at an offset into the scratch space. */
    void store(int opcode, int offset) {
        out.visitVarInsn(opcode, scratchLocal + offset);
        maxLocals = Math.max(maxLocals, scratchLocal + offset + (opcode == LSTORE || opcode == DSTORE ? 2 : 1));
    }

    void load(int opcode, int offset) {
        out.visitVarInsn(opcode, scratchLocal + offset);
    }

    /** Writes the method's tables of lines and variables, and its limits. */
    void finish(MethodCode code) {
        for (int i = 0; i < code.lines.size(); i++) {
            out.visitLineNumber(code.lines.get(i).line(), code.lines.get(i).start());
        }
        for (int i = 0; i < code.variables.size(); i++) {
            MethodCode.Variable v = code.variables.get(i);
            out.visitLocalVariable(v.name(), v.descriptor(), v.signature(), v.start(), v.end(), v.slot());
        }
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
