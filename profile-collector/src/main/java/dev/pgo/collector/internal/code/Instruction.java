package dev.pgo.collector.internal.code;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * One instruction as ASM reported it, with what the class file says about its place. This is much lighter than ASM's
 * tree nodes, which matters because every class is read while the JVM is still cold.
 */
public final class Instruction implements Opcodes {
    private static final Label[] NO_LABELS = {};
    private static final Object[] NO_CONSTANTS = {};
    private static final int[] NO_NUMBERS = {};

    /** The element types of {@code newarray}, by its operand. */
    private static final String PRIMITIVES = "    ZCFDBSIJ";

    /** Which of ASM's visit methods writes the instruction. */
    enum Form {
        PLAIN,
        NUMBER,
        VARIABLE,
        TYPE,
        FIELD,
        METHOD,
        DYNAMIC,
        JUMP,
        CONSTANT,
        INCREMENT,
        TABLE,
        LOOKUP,
        ARRAYS
    }

    public final int opcode;
    public final int offset;
    final Form form;

    /** Its place among the method's instructions. */
    public int index;

    /** The source line in force, or 0. */
    public int line;

    public @Nullable Label label;
    public @Nullable Frame frame;

    /** A variable, number, array type or count of dimensions; for a call, 1 if its owner is an interface. */
    public int operand;

    /** A member's class, or the type that the instruction names. */
    public String owner = "";

    public String name = "";
    public String descriptor = "";

    /** Where it can jump; a switch's default comes first. */
    public Label[] targets = NO_LABELS;

    /** A switch's keys, or an increment's amount. */
    int[] numbers = NO_NUMBERS;

    /** A loaded constant, or a bootstrap method's arguments. */
    Object[] constants = NO_CONSTANTS;

    @Nullable
    Handle bootstrap;

    Instruction(Form form, int opcode, int offset) {
        this.form = form;
        this.opcode = opcode;
        this.offset = offset;
    }

    /** Returns the instruction that a label stands before, or null at the end of the code. */
    public static @Nullable Instruction at(Label label) {
        return (Instruction) label.info;
    }

    /** Returns whether it invokes a method, or makes a lambda or other dynamic call. */
    public boolean isCall() {
        return opcode >= INVOKEVIRTUAL && opcode <= INVOKEDYNAMIC;
    }

    /** Returns whether it is a jump, switch, return or throw. */
    public boolean endsBlock() {
        return (opcode >= IFEQ && opcode <= RETURN) || opcode == ATHROW || opcode == IFNULL || opcode == IFNONNULL;
    }

    /** Returns whether the next instruction can follow it directly, which is not so after a subroutine call. */
    public boolean fallsThrough() {
        return !((opcode >= GOTO && opcode <= RETURN) || opcode == ATHROW);
    }

    /** Returns whether it can raise an exception, linkage errors included. */
    public boolean canThrow() {
        if (opcode >= GETSTATIC) {
            return opcode != IFNULL && opcode != IFNONNULL;
        }
        if (opcode == LDC) {
            return !(constants[0] instanceof String || constants[0] instanceof Number);
        }
        return (opcode >= IALOAD && opcode <= SALOAD)
                || (opcode >= IASTORE && opcode <= SASTORE)
                || opcode == IDIV
                || opcode == LDIV
                || opcode == IREM
                || opcode == LREM;
    }

    /** Returns the descriptor of the object or array that it allocates. */
    public String allocatedType() {
        if (opcode == NEWARRAY) {
            return "[" + PRIMITIVES.charAt(operand);
        }
        String named = owner.startsWith("[") ? owner : "L" + owner + ";";
        return opcode == ANEWARRAY ? "[" + named : named;
    }

    /** Writes the instruction, with other labels in place of {@link #targets}. */
    public void writeTo(MethodVisitor out, Label[] to) {
        switch (form) {
            case PLAIN -> out.visitInsn(opcode);
            case VARIABLE -> out.visitVarInsn(opcode, operand);
            case FIELD -> out.visitFieldInsn(opcode, owner, name, descriptor);
            case METHOD -> out.visitMethodInsn(opcode, owner, name, descriptor, operand != 0);
            case JUMP -> out.visitJumpInsn(opcode, to[0]);
            case NUMBER -> out.visitIntInsn(opcode, operand);
            case TYPE -> out.visitTypeInsn(opcode, owner);
            case DYNAMIC -> out.visitInvokeDynamicInsn(name, descriptor, bootstrap, constants);
            case CONSTANT -> out.visitLdcInsn(constants[0]);
            case INCREMENT -> out.visitIincInsn(operand, numbers[0]);
            case TABLE -> out.visitTableSwitchInsn(numbers[0], numbers[1], to[0], cases(to));
            case LOOKUP -> out.visitLookupSwitchInsn(to[0], numbers, cases(to));
            case ARRAYS -> out.visitMultiANewArrayInsn(owner, operand);
        }
    }

    private static Label[] cases(Label[] labels) {
        return Arrays.copyOfRange(labels, 1, labels.length);
    }
}
