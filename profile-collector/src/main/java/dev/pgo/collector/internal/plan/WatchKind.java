package dev.pgo.collector.internal.plan;

import dev.pgo.collector.internal.code.ClassOutline;
import dev.pgo.collector.internal.code.Instruction;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** The kinds of instruction that are watched one by one, and the rules that recognise them. */
public enum WatchKind {
    RECEIVER,
    OBJECT,
    ARRAY,
    NESTED_ARRAY,
    UNSAFE_ALLOCATE,
    UNSAFE_REALLOCATE,
    UNSAFE_FREE,
    DIRECT_BUFFER,
    SEGMENT,
    JDK_WORK,
    JDK_ALLOCATION;

    /** Much-used JDK classes that are final, or whose subclasses say nothing about the program. */
    private static final Set<String> ONE_TARGET = Set.of(
            "java/lang/Boolean",
            "java/lang/Byte",
            "java/lang/Character",
            "java/lang/Class",
            "java/lang/Double",
            "java/lang/Float",
            "java/lang/Integer",
            "java/lang/Long",
            "java/lang/Short",
            "java/lang/String",
            "java/lang/StringBuffer",
            "java/lang/StringBuilder",
            "java/lang/invoke/MethodHandle",
            "java/lang/invoke/VarHandle",
            "java/lang/reflect/Constructor",
            "java/lang/reflect/Field",
            "java/lang/reflect/Method",
            "java/util/Optional",
            "java/util/regex/Matcher",
            "java/util/regex/Pattern",
            "jdk/internal/misc/Unsafe",
            "sun/misc/Unsafe");

    /** Returns whether an instruction is a call that, as far as its own class file tells, can have several targets. */
    static boolean hasReceivers(Instruction call, ClassOutline caller) {
        if (call.opcode != Opcodes.INVOKEVIRTUAL && call.opcode != Opcodes.INVOKEINTERFACE) {
            return false;
        }
        boolean getClass = call.name.equals("getClass") && call.descriptor.equals("()Ljava/lang/Class;");
        return !(getClass
                || call.owner.charAt(0) == '['
                || ONE_TARGET.contains(call.owner)
                || caller.sealsMethod(call));
    }

    /** Returns whether a call can run code of the JDK that counts, before any measured method. */
    static boolean mayReachJdk(Instruction call, ClassOutline caller, CountingScope scope) {
        if (call.opcode == Opcodes.INVOKEDYNAMIC) {
            return !call.owner.equals("java/lang/invoke/LambdaMetafactory");
        }
        if (call.opcode == Opcodes.INVOKESTATIC || call.name.equals("<init>")) {
            return !(call.owner.equals("java/lang/Object") || scope.measures(call.owner));
        }
        return !(call.name.equals("getClass") || caller.declaresSealed(call));
    }

    /** Returns how an instruction asks for memory or gives it back, if it does. */
    static @Nullable WatchKind ofMemory(Instruction instruction) {
        return switch (instruction.opcode) {
            case Opcodes.NEW -> OBJECT;
            case Opcodes.NEWARRAY, Opcodes.ANEWARRAY -> ARRAY;
            case Opcodes.MULTIANEWARRAY -> NESTED_ARRAY;
            case Opcodes.INVOKEVIRTUAL, Opcodes.INVOKEINTERFACE, Opcodes.INVOKESTATIC -> ofNativeCall(instruction);
            default -> null;
        };
    }

    private static @Nullable WatchKind ofNativeCall(Instruction call) {
        return switch (call.owner) {
            case "sun/misc/Unsafe", "jdk/internal/misc/Unsafe" ->
                switch (call.name + call.descriptor) {
                    case "allocateMemory(J)J" -> UNSAFE_ALLOCATE;
                    case "reallocateMemory(JJ)J" -> UNSAFE_REALLOCATE;
                    case "freeMemory(J)V" -> UNSAFE_FREE;
                    default -> null;
                };
            case "java/nio/ByteBuffer", "java/nio/MappedByteBuffer" ->
                call.name.equals("allocateDirect") ? DIRECT_BUFFER : null;
            case "java/lang/foreign/Arena", "java/lang/foreign/SegmentAllocator" ->
                call.opcode == Opcodes.INVOKEINTERFACE && call.name.startsWith("allocate") ? SEGMENT : null;
            default -> null;
        };
    }

    /** Returns whether the site allocates on the heap. */
    public boolean isHeap() {
        return this == OBJECT || this == ARRAY || this == NESTED_ARRAY;
    }
}
