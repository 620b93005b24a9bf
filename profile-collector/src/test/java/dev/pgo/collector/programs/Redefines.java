package dev.pgo.collector.programs;

import java.lang.instrument.ClassDefinition;
import java.lang.instrument.Instrumentation;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Another agent, which changes a class as a debugger's hot swap does. Each call returns what the class then answers. */
public final class Redefines {
    private static Instrumentation jvm;

    static final class Swapped {
        static int answer() {
            return 1;
        }
    }

    private Redefines() {}

    public static void premain(String options, Instrumentation instrumentation) {
        jvm = instrumentation;
    }

    /** Takes an answer up to 5. A negative one also adds a field, for which the JVM refuses the new code. */
    static int redefine(int answer) throws Exception {
        ClassNode type = new ClassNode();
        new ClassReader(Swapped.class.getName()).accept(type, 0);
        for (MethodNode method : type.methods) {
            if (method.name.equals("answer")) {
                method.instructions.insertBefore(
                        method.instructions.get(method.instructions.size() - 1),
                        new InsnNode(Opcodes.ICONST_0 + Math.abs(answer)));
            }
        }
        if (answer < 0) {
            type.fields.add(new FieldNode(0, "added", "I", null, null));
        }
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        type.accept(writer);
        try {
            jvm.redefineClasses(new ClassDefinition(Swapped.class, writer.toByteArray()));
        } catch (UnsupportedOperationException expected) {
            // The class keeps the code that it had.
        }
        return Swapped.answer();
    }

    static int retransform() throws Exception {
        jvm.retransformClasses(Swapped.class);
        return Swapped.answer();
    }
}
