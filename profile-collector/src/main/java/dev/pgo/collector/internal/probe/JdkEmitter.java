package dev.pgo.collector.internal.probe;

import dev.pgo.collector.internal.code.Instruction;
import dev.pgo.collector.internal.code.MethodCode;
import dev.pgo.collector.internal.plan.JdkRole;
import dev.pgo.collector.internal.plan.WorkPlan;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Writes one of the JDK's methods in its role. A counted one follows its {@link WorkPlan}. A muted one becomes
 *
 * <pre>work = meter.work; try { ... } finally { meter.work = work; }</pre>
 */
final class JdkEmitter implements Opcodes {
    private final MethodCode code;
    private final boolean muted;
    private final @Nullable WorkPlan plan;
    private final JdkContext context;
    private final boolean memory;
    private final MethodVisitor out;
    private final Assembler assembler;
    private final FrameWriter frames;
    private final MeterProbes meter;

    /** The tally's local, or -1. */
    private final int tally;

    JdkEmitter(MethodCode code, JdkRole role, JdkContext context, MethodVisitor out) {
        this.code = code;
        this.context = context;
        this.out = out;
        memory = context.measuresMemory();
        muted = role == JdkRole.MUTED;
        plan = role == JdkRole.COUNTED ? new WorkPlan(code) : null;
        assembler = new Assembler(code, out);
        tally = plan != null && plan.hasTally ? assembler.addLocal(INTEGER) : -1;
        meter = new MeterProbes(assembler, !muted ? 0 : memory ? 3 : 1, memory);
        frames = new FrameWriter(code, assembler);
    }

    void emit() {
        for (int i = 0; i < code.tryCatches.size(); i++) {
            MethodCode.TryCatch range = code.tryCatches.get(i);
            out.visitTryCatchBlock(range.start(), range.end(), range.handler(), range.type());
        }
        meter.read();
        clearTally();
        Label start = new Label();
        out.visitLabel(start);
        for (Instruction instruction : code.instructions) {
            if (plan != null && plan.onArrival[instruction.index] != 0) {
                out.visitIincInsn(tally, plan.onArrival[instruction.index]);
            }
            if (instruction.label != null) {
                out.visitLabel(instruction.label);
                frames.write(instruction.frame);
            }
            if (plan != null) {
                count(plan, instruction);
            } else {
                if (instruction.opcode >= IRETURN && instruction.opcode <= RETURN) {
                    meter.setBack();
                }
                instruction.writeTo(out, instruction.targets);
            }
        }
        if (code.endLabel != null) {
            out.visitLabel(code.endLabel);
        }
        // No one handler can cover a constructor.
        if (muted && !code.name.equals("<init>")) {
            Label handler = new Label();
            out.visitTryCatchBlock(start, handler, handler, null);
            out.visitLabel(handler);
            frames.catchAll(false);
            meter.setBack();
            out.visitInsn(ATHROW);
        }
        assembler.finish(code);
    }

    private void count(WorkPlan work, Instruction instruction) {
        int amount = work.before[instruction.index];
        if (work.reports[instruction.index]) {
            assembler.push(amount);
            if (tally >= 0) {
                out.visitVarInsn(ILOAD, tally);
                out.visitInsn(IADD);
            }
            assembler.call(MeterProbes.METER, "add", "(I)V");
            if (instruction.opcode < IRETURN || instruction.opcode > RETURN) {
                clearTally();
            }
        } else if (amount != 0) {
            out.visitIincInsn(tally, amount);
        }
        if (instruction.isCall()) {
            meter.call(instruction, null);
            return;
        }
        instruction.writeTo(out, instruction.targets);
        if (memory && instruction.opcode == NEW) {
            out.visitLdcInsn(Type.getObjectType(instruction.owner));
            assembler.push(context.sizeIdOf(instruction.owner));
            assembler.call(MeterProbes.METER, "object", "(Ljava/lang/Class;I)V");
        } else if (memory && (instruction.opcode == NEWARRAY || instruction.opcode == ANEWARRAY)) {
            out.visitInsn(DUP);
            out.visitInsn(ARRAYLENGTH);
            assembler.push(context.layoutOf(instruction.allocatedType()));
            assembler.call(MeterProbes.METER, "array", "(II)V");
        }
    }

    private void clearTally() {
        if (tally >= 0) {
            out.visitInsn(ICONST_0);
            out.visitVarInsn(ISTORE, tally);
        }
    }
}
