package dev.pgo.collector.internal.probe;

import dev.pgo.collector.internal.code.Instruction;
import dev.pgo.collector.internal.plan.Rate;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Writes the code that uses a thread's meter of work inside the JDK. */
final class MeterProbes implements Opcodes {
    // Not taken from the classes, which are defined only where the JDK is counted.
    static final String METER = "java/lang/PgoWork";

    private static final String RATES = "java/lang/PgoRates";
    private static final String CURRENT = "()L" + METER + ";";
    private static final String[] FIGURES = {"work", "objects", "bytes"};

    private final Assembler assembler;
    private final MethodVisitor out;
    private final boolean memory;
    private final int figures;
    private final int meterLocal;

    /** Takes locals for the meter and for a reading of so many of its figures, if any. */
    MeterProbes(Assembler assembler, int figures, boolean memory) {
        this.assembler = assembler;
        this.out = assembler.out;
        this.memory = memory;
        this.figures = figures;
        meterLocal = figures == 0 ? 0 : assembler.addLocal(METER);
        for (int i = 0; i < figures; i++) {
            assembler.addLocal(LONG);
        }
    }

    /** Writes {@code meter = current(); work = meter.work}. */
    void read() {
        if (figures > 0) {
            assembler.call(METER, "current", CURRENT);
            out.visitVarInsn(ASTORE, meterLocal);
        }
        for (int i = 0; i < figures; i++) {
            out.visitVarInsn(ALOAD, meterLocal);
            out.visitFieldInsn(GETFIELD, METER, FIGURES[i], "J");
            out.visitVarInsn(LSTORE, meterLocal + 1 + 2 * i);
        }
    }

    /** Writes {@code meter.work = work}. */
    void setBack() {
        for (int i = 0; i < figures; i++) {
            out.visitVarInsn(ALOAD, meterLocal);
            out.visitVarInsn(LLOAD, meterLocal + 1 + 2 * i);
            out.visitFieldInsn(PUTFIELD, METER, FIGURES[i], "J");
        }
    }

    /** Writes {@code charge(meter, work, counters, position)}, where position 0 stands for the current one. */
    void charge(int position) {
        if (figures == 0) {
            return;
        }
        out.visitVarInsn(ALOAD, meterLocal);
        for (int i = 0; i < figures; i++) {
            out.visitVarInsn(LLOAD, meterLocal + 1 + 2 * i);
        }
        assembler.loadCounters();
        if (position == 0) {
            assembler.loadPosition();
        } else {
            assembler.push(position);
        }
        assembler.call(METER, "charge", "(L" + METER + (figures == 1 ? ";J[JI)V" : ";JJJ[JI)V"));
    }

    /** Writes a call, and then its rate if it has one. The arguments that the rate needs wait in scratch space. */
    void call(Instruction call, @Nullable Label label) {
        Rate rate = call.opcode == INVOKEDYNAMIC ? null : Rate.of(call.owner, call.name, call.descriptor, memory);
        if (rate != null) {
            assembler.restore(assembler.spill(call.descriptor));
        }
        if (label != null) {
            out.visitLabel(label);
        }
        call.writeTo(out, call.targets);
        if (rate != null) {
            pay(rate, call.descriptor);
        }
    }

    private void pay(Rate rate, String descriptor) {
        Type[] arguments = Type.getArgumentTypes(descriptor);
        if (rate.operands.length == 0) {
            // This formula takes the result and all the arguments, and gives the result.
            assembler.restore(arguments);
            assembler.call(RATES, rate.formula, "(I" + descriptor.substring(1));
        } else if (rate.operands[0].equals("r") && !descriptor.endsWith(")I")) {
            out.visitInsn(DUP);
            assembler.call(RATES, rate.formula, "(Ljava/lang/Object;)V");
        } else {
            if (descriptor.endsWith(")I")) {
                out.visitInsn(DUP);
                assembler.store(ISTORE, 0);
            }
            for (String operand : rate.operands) {
                pushLong(operand, arguments);
            }
            assembler.call(RATES, rate.formula, "(" + "J".repeat(rate.operands.length) + ")V");
        }
    }

    private void pushLong(String operand, Type[] arguments) {
        char kind = operand.charAt(0);
        if (kind == 'r') {
            assembler.load(ILOAD, 0);
        } else if (kind == 'a' || kind == '#') {
            int index = Math.floorMod(Integer.parseInt(operand.substring(1)), arguments.length);
            int offset = 1;
            for (int i = 0; i < index; i++) {
                offset += arguments[i].getSize();
            }
            assembler.load(arguments[index].getOpcode(ILOAD), offset);
            if (kind == '#') {
                assembler.call(RATES, "length", "(Ljava/lang/Object;)J");
            }
            if (kind == '#' || arguments[index].getSize() == 2) {
                return;
            }
        } else {
            assembler.push(Integer.parseInt(operand));
        }
        out.visitInsn(I2L);
    }
}
