package dev.pgo.collector.internal.probe;

import dev.pgo.collector.internal.code.Frame;
import dev.pgo.collector.internal.code.Instruction;
import dev.pgo.collector.internal.code.MethodCode;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * Writes stack map frames with the probes' locals added. Every frame comes from one that the method had, since working
 * one out would mean loading classes.
 */
final class FrameWriter implements Opcodes {
    static final String THROWABLE = "java/lang/Throwable";

    private final MethodCode code;
    private final Assembler assembler;

    /** The method's own locals in the last frame written, if that frame added just the lasting ones. */
    private Object @Nullable [] previous;

    FrameWriter(MethodCode code, Assembler assembler) {
        this.code = code;
        this.assembler = assembler;
    }

    /** Writes one of the method's frames, if it had one there. */
    @SuppressWarnings("ReferenceEquality")
    void write(@Nullable Frame frame) {
        if (frame == null) {
            return;
        }
        if (frame.locals == previous && frame.stack.length <= 1) {
            assembler.out.visitFrame(
                    frame.stack.length == 0 ? F_SAME : F_SAME1, 0, null, frame.stack.length, frame.stack);
        } else {
            full(frame.locals, null, frame.stack);
            previous = frame.locals;
        }
    }

    /** Writes the frame of a guard: a handler's own, with its exception in scratch space and a new one on the stack. */
    void guard(@Nullable Frame handler) {
        if (handler != null) {
            full(handler.locals, handler.stack[0], new Object[] {THROWABLE});
        }
    }

    /**
     * Writes the frame of a catch-all. It keeps the parameters that hold their types throughout, because other agents
     * expect to find them.
     */
    void catchAll(boolean uninitialised) {
        if (!code.owner.hasFrames()) {
            return;
        }
        Object[] parameters = code.entryFrame.locals;
        int kept = parameters.length;
        for (Instruction instruction : code.instructions) {
            if (instruction.frame != null) {
                kept = Math.min(kept, agreeing(parameters, instruction.frame.locals));
            }
            if (instruction.opcode >= ISTORE && instruction.opcode <= ASTORE) {
                kept = Math.min(kept, before(parameters, instruction));
            }
        }
        Object[] locals = Arrays.copyOf(parameters, uninitialised ? Math.max(1, kept) : kept);
        if (!uninitialised && kept > 0 && UNINITIALIZED_THIS.equals(locals[0])) {
            locals[0] = code.owner.name;
        }
        full(locals, null, new Object[] {THROWABLE});
    }

    private int agreeing(Object[] parameters, Object[] locals) {
        int count = 0;
        while (count < parameters.length
                && count < locals.length
                && (parameters[count].equals(locals[count])
                        || (UNINITIALIZED_THIS.equals(parameters[count]) && code.owner.name.equals(locals[count])))) {
            count++;
        }
        return count;
    }

    /** Returns how many parameters come before the one whose type a store may change. */
    private static int before(Object[] parameters, Instruction store) {
        int slot = 0;
        for (int i = 0; i < parameters.length; i++) {
            Object type = parameters[i];
            if (store.operand < slot + Frame.width(type)) {
                return store.operand == slot && store.opcode == storeOf(type) ? parameters.length : i;
            }
            slot += Frame.width(type);
        }
        return parameters.length;
    }

    private static int storeOf(Object type) {
        if (INTEGER.equals(type)) {
            return ISTORE;
        }
        return LONG.equals(type) ? LSTORE : FLOAT.equals(type) ? FSTORE : DOUBLE.equals(type) ? DSTORE : NOP;
    }

    private void full(Object[] own, @Nullable Object scratch, Object[] stack) {
        Object[] locals = own;
        int count = own.length;
        if (!assembler.added.isEmpty()) {
            locals = Arrays.copyOf(own, assembler.countersLocal + assembler.added.size() + 1);
            int slots = 0;
            for (Object type : own) {
                slots += Frame.width(type);
            }
            for (; slots < assembler.countersLocal; slots++) {
                locals[count++] = TOP;
            }
            for (int i = 0; i < assembler.added.size(); i++) {
                locals[count++] = assembler.added.get(i);
            }
            if (scratch != null) {
                locals[count++] = scratch;
            }
        }
        assembler.out.visitFrame(F_FULL, count, locals, stack.length, stack);
        previous = null;
    }
}
