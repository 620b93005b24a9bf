package dev.pgo.collector.internal.probe;

import dev.pgo.collector.internal.code.ClassOutline;
import dev.pgo.collector.internal.code.MethodCode;
import dev.pgo.collector.internal.code.OffsetReader;
import dev.pgo.collector.internal.plan.JdkRole;
import dev.pgo.collector.internal.runtime.PgoWork;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Makes one of the JDK's classes add its work to the current thread's meter. It adds no member. */
public final class JdkInstrumenter extends ClassVisitor implements Opcodes {
    private static final String THREAD = "java/lang/Thread";

    private final OffsetReader reader;
    private final JdkContext context;
    private final ClassOutline outline = new ClassOutline();
    private boolean counts;

    private JdkInstrumenter(OffsetReader reader, JdkContext context, ClassWriter writer) {
        super(ASM9, writer);
        this.reader = reader;
        this.context = context;
    }

    /** Returns whether {@link #instrument} would change a class. */
    public static boolean changes(String className) {
        return JdkRole.counts(className) || JdkRole.mutesSome(className) || className.equals(THREAD);
    }

    /** Returns the new class file. */
    public static byte[] instrument(OffsetReader reader, JdkContext context) {
        ClassWriter writer = new ClassWriter(reader, 0);
        reader.accept(new JdkInstrumenter(reader, context, writer), 0);
        return writer.toByteArray();
    }

    @Override
    public void visit(
            int version, int access, String name, @Nullable String signature, @Nullable String parent, String[] faces) {
        outline.version = version & 0xffff;
        outline.name = name;
        counts = JdkRole.counts(name);
        super.visit(version, access, name, signature, parent, faces);
    }

    @Override
    public MethodVisitor visitMethod(
            int access, String name, String descriptor, @Nullable String signature, String @Nullable [] thrown) {
        MethodVisitor writer = super.visitMethod(access, name, descriptor, signature, thrown);
        if (outline.name.equals(THREAD) && name.equals("<init>")) {
            return new NewThread(writer);
        }
        if ((access & (ACC_ABSTRACT | ACC_NATIVE)) != 0 || !(counts || JdkRole.mayMute(outline.name, name))) {
            return writer;
        }
        return new MethodCode(reader, outline, access, name, descriptor, writer) {
            @Override
            protected void recorded(MethodVisitor out) {
                // A constant's hash is worked out once, for whichever test asks first.
                boolean once =
                        context.measuresTests() && outline.name.equals("java/lang/String") && name.equals("hashCode");
                new JdkEmitter(this, once ? JdkRole.MUTED : JdkRole.of(this, counts), context, out).emit();
            }
        };
    }

    /** Gives each new thread a meter for its lock. */
    private static final class NewThread extends MethodVisitor {
        NewThread(MethodVisitor out) {
            super(ASM9, out);
        }

        @Override
        public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
            if (opcode == PUTFIELD && name.equals(PgoWork.FIELD)) {
                visitInsn(POP);
                visitMethodInsn(INVOKESTATIC, MeterProbes.METER, "create", "()Ljava/lang/Object;", false);
            }
            super.visitFieldInsn(opcode, owner, name, descriptor);
        }
    }
}
