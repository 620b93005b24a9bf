package dev.pgo.collector.internal.agent;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Keeps HotSpot's first compiler from inlining the runtime's entry points, which its second one must inline.
 *
 * <p>The first compiler's code profiles everything that it inlines, which makes an inlined probe several times dearer
 * than a call of the optimised one. No annotation says so, but that compiler never inlines a method with a {@code jsr},
 * even an unreachable one, while the second does. A JVM that thought otherwise would only warm up more slowly.
 */
final class FirstTierBarrier extends ClassVisitor implements Opcodes {
    private FirstTierBarrier(ClassWriter writer) {
        super(ASM9, writer);
    }

    /** Returns the class with a dead {@code jsr} in each public method that is marked {@code ForceInline}. */
    static byte[] add(byte[] classFile) {
        ClassWriter writer = new ClassWriter(0);
        new ClassReader(classFile).accept(new FirstTierBarrier(writer), ClassReader.SKIP_FRAMES);
        return writer.toByteArray();
    }

    @Override
    public void visit(int version, int access, String name, @Nullable String signature, String parent, String[] faces) {
        super.visit(V1_5, access, name, signature, parent, faces);
    }

    @Override
    public MethodVisitor visitMethod(
            int access, String name, String descriptor, @Nullable String signature, String @Nullable [] thrown) {
        return new MethodVisitor(ASM9, super.visitMethod(access, name, descriptor, signature, thrown)) {
            private boolean forced;

            @Override
            public AnnotationVisitor visitAnnotation(String type, boolean visible) {
                forced |= type.endsWith("/ForceInline;");
                return super.visitAnnotation(type, visible);
            }

            @Override
            public void visitMaxs(int maxStack, int maxLocals) {
                if (forced && (access & ACC_PUBLIC) != 0) {
                    Label next = new Label();
                    visitJumpInsn(JSR, next);
                    visitLabel(next);
                    visitInsn(ACONST_NULL);
                    visitInsn(ATHROW);
                }
                super.visitMaxs(maxStack, maxLocals);
            }
        };
    }
}
