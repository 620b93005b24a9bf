package dev.pgo.collector.internal.tests;

import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Adds calls of the runtime to a method. They take no local variable and no jump, so the method's frames stay true.
 *
 * <pre>enter(); try { ... } finally { exit(); }</pre>
 */
abstract class Hook extends MethodVisitor implements Opcodes {
    // Not taken from the class, which is defined only where tests are measured.
    private static final String RUNTIME = "java/lang/PgoTests";
    private static final int STACK = 4;

    static final String TAKES_OBJECT = "(Ljava/lang/Object;)V";

    private final Label start = new Label();
    private final boolean guards;
    private final boolean hasFrames;

    /** Makes a hook that is not told of exceptions. */
    Hook(MethodVisitor out) {
        super(ASM9, out);
        guards = false;
        hasFrames = false;
    }

    /** Makes a hook whose {@link #exit} also runs if the method throws. The method must not be a constructor. */
    Hook(MethodVisitor out, int classVersion) {
        super(ASM9, out);
        guards = true;
        hasFrames = (classVersion & 0xffff) >= V1_6;
    }

    /** Writes what comes first. */
    void enter() {}

    /** Writes what comes last. */
    void exit(boolean throwing) {}

    final void call(String name, String descriptor) {
        mv.visitMethodInsn(INVOKESTATIC, RUNTIME, name, descriptor, false);
    }

    @Override
    public final void visitCode() {
        super.visitCode();
        enter();
        super.visitLabel(start);
    }

    @Override
    public final void visitInsn(int opcode) {
        if (opcode >= IRETURN && opcode <= RETURN) {
            exit(false);
        }
        super.visitInsn(opcode);
    }

    @Override
    public final void visitMaxs(int maxStack, int maxLocals) {
        if (guards) {
            Label handler = new Label();
            super.visitTryCatchBlock(start, handler, handler, null);
            super.visitLabel(handler);
            if (hasFrames) {
                super.visitFrame(F_FULL, 0, new Object[0], 1, new Object[] {"java/lang/Throwable"});
            }
            exit(true);
            super.visitInsn(ATHROW);
        }
        super.visitMaxs(maxStack + 1 + STACK, maxLocals);
    }
}
