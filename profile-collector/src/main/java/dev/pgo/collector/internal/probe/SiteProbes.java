package dev.pgo.collector.internal.probe;

import dev.pgo.collector.internal.code.Instruction;
import dev.pgo.collector.internal.plan.WatchKind;
import dev.pgo.collector.internal.plan.WatchedInstruction;
import dev.pgo.collector.internal.runtime.PgoMemory;
import dev.pgo.collector.internal.runtime.PgoReceivers;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Writes the probes around a watched instruction. Each leaves the operand stack as it found it. */
final class SiteProbes implements Opcodes {
    private static final String RECEIVERS = Type.getInternalName(PgoReceivers.class);
    private static final String MEMORY = Type.getInternalName(PgoMemory.class);
    private static final Type[] NO_ARGUMENTS = {};

    private final Assembler assembler;
    private final MethodVisitor out;
    private final MethodIds ids;
    private final ProbeContext context;
    private final boolean hasClassConstants;

    SiteProbes(Assembler assembler, MethodIds ids, ProbeContext context, int classVersion) {
        this.assembler = assembler;
        this.out = assembler.out;
        this.ids = ids;
        this.context = context;
        this.hasClassConstants = classVersion >= V1_5;
    }

    /** Writes {@code see(receiver, site, counters, counter)}. An arena's call also leaves its receiver in scratch space. */
    void beforeCall(Instruction call, WatchedInstruction watch, @Nullable WatchedInstruction memory) {
        Type[] spilled = copyReceiver(call.descriptor);
        if (memory != null && memory.kind() == WatchKind.SEGMENT) {
            out.visitInsn(DUP);
            assembler.store(ASTORE, 0);
        }
        assembler.push(ids.firstReceiver() + watch.slot());
        assembler.loadCounters();
        assembler.push(watch.counter());
        assembler.call(RECEIVERS, "see", "(Ljava/lang/Object;I[JI)V");
        assembler.restore(spilled);
    }

    /** Keeps the size that {@code Unsafe} is asked for in scratch space, and reports a block that goes back to it. */
    void before(WatchedInstruction watch) {
        WatchKind kind = watch.kind();
        boolean allocates = kind == WatchKind.UNSAFE_ALLOCATE || kind == WatchKind.UNSAFE_REALLOCATE;
        if (allocates) {
            assembler.store(LSTORE, 0);
        }
        if (kind == WatchKind.UNSAFE_FREE || kind == WatchKind.UNSAFE_REALLOCATE) {
            out.visitInsn(DUP2);
            assembler.call(MEMORY, "blockFreed", "(J)V");
        }
        if (allocates) {
            assembler.load(LLOAD, 0);
        }
    }

    /** Reports what an instruction has just allocated. */
    void after(Instruction instruction, WatchedInstruction watch) {
        switch (watch.kind()) {
            case OBJECT -> {
                pushClass(instruction.owner);
                assembler.push(ids.firstObject() + watch.slot());
                assembler.call(MEMORY, "object", "(Ljava/lang/Class;I)V");
            }
            case ARRAY -> {
                out.visitInsn(DUP);
                out.visitInsn(ARRAYLENGTH);
                assembler.loadCounters();
                assembler.push(watch.counter());
                assembler.push(context.layoutOf(watch.type()));
                assembler.call(MEMORY, "array", "(I[JII)V");
            }
            case NESTED_ARRAY -> {
                out.visitInsn(DUP);
                assembler.loadCounters();
                assembler.push(watch.counter());
                assembler.push(watch.levels());
                assembler.push(context.layoutOf(watch.type()));
                assembler.push(context.layoutOf(watch.type().substring(watch.levels() - 1)));
                assembler.call(MEMORY, "arrays", "(Ljava/lang/Object;[JIIII)V");
            }
            case UNSAFE_ALLOCATE, UNSAFE_REALLOCATE -> {
                out.visitInsn(DUP2);
                assembler.load(LLOAD, 0);
                reportNative(watch, "blockAllocated", "(JJI)V");
            }
            case DIRECT_BUFFER -> {
                out.visitInsn(DUP);
                reportNative(watch, "bufferAllocated", "(Ljava/nio/ByteBuffer;I)V");
            }
            case SEGMENT -> {
                out.visitInsn(DUP);
                assembler.load(ALOAD, 0);
                reportNative(watch, "segmentAllocated", "(Ljava/lang/Object;Ljava/lang/Object;I)V");
            }
            case RECEIVER, UNSAFE_FREE, JDK_WORK, JDK_ALLOCATION -> {}
        }
    }

    private void reportNative(WatchedInstruction watch, String method, String descriptor) {
        assembler.push(ids.firstNative() + watch.slot());
        assembler.call(MEMORY, method, descriptor);
    }

    private void pushClass(String internalName) {
        if (hasClassConstants) {
            out.visitLdcInsn(Type.getObjectType(internalName));
        } else {
            out.visitLdcInsn(internalName.replace('/', '.'));
            assembler.call("java/lang/Class", "forName", "(Ljava/lang/String;)Ljava/lang/Class;");
        }
    }

    /**
     * Puts a copy of a call's receiver on top of the stack, and returns the arguments that had to go to scratch space
     * for it. The receiver itself never leaves the stack, so a {@link NullPointerException} keeps its message.
     */
    private Type[] copyReceiver(String descriptor) {
        int slots = (Type.getArgumentsAndReturnSizes(descriptor) >> 2) - 1;
        if (slots == 1) {
            out.visitInsn(DUP2); // r a r a
            out.visitInsn(POP); // r a r
            return NO_ARGUMENTS;
        }
        if (slots == 2) {
            out.visitInsn(DUP2_X1); // a b r a b
            out.visitInsn(POP2); // a b r
            out.visitInsn(DUP_X2); // r a b r
            return NO_ARGUMENTS;
        }
        Type[] arguments = slots == 0 ? NO_ARGUMENTS : assembler.spill(descriptor);
        out.visitInsn(DUP);
        return arguments;
    }
}
