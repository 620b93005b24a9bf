package dev.pgo.benchmarks.suites;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * A regression: a loop at the start of one method. Other methods get a harmless edit, so that naming the only edited
 * method would not be enough.
 *
 * @param method as a profile names it
 * @param turns of the loop
 * @param decoys the methods that get a harmless edit
 */
record Plant(String method, Kind kind, int turns, List<String> decoys) implements Opcodes {
    /** Where the loop's work shows. */
    enum Kind {
        OWN_LOOP,
        JDK_CALL,
        LIBRARY_CALL;

        /** Returns roughly how many instructions one turn takes. */
        int cost(Subject subject) {
            return switch (this) {
                case OWN_LOOP -> 4;
                case JDK_CALL -> 60;
                case LIBRARY_CALL -> subject.name().equals("csv") ? 70 : 250;
            };
        }
    }

    /** Writes the edited classes into a folder. */
    void write(Subject subject, Path folder) throws IOException {
        List<URL> urls = new ArrayList<>(List.of(subject.library().toUri().toURL()));
        for (Path entry : subject.classPath()) {
            urls.add(entry.toUri().toURL());
        }
        List<String> edited = new ArrayList<>(decoys);
        edited.add(method);
        try (URLClassLoader loader = new URLClassLoader(urls.toArray(URL[]::new), null)) {
            for (String owner : edited.stream().map(Plant::owner).distinct().toList()) {
                String file = owner.replace('.', '/') + ".class";
                ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES) {
                    @Override
                    protected ClassLoader getClassLoader() {
                        return loader;
                    }
                };
                new ClassReader(Objects.requireNonNull(loader.getResourceAsStream(file)))
                        .accept(editor(owner, subject.helper(), writer), ClassReader.SKIP_FRAMES);
                Files.createDirectories(folder.resolve(file).getParent());
                Files.write(folder.resolve(file), writer.toByteArray());
            }
        }
    }

    static String owner(String method) {
        return method.substring(0, method.lastIndexOf('.', method.indexOf('(')));
    }

    private ClassVisitor editor(String owner, String helper, ClassWriter writer) {
        return new ClassVisitor(ASM9, writer) {
            @Override
            public MethodVisitor visitMethod(
                    int access, String name, String type, @Nullable String signature, String @Nullable [] thrown) {
                return new MethodVisitor(ASM9, super.visitMethod(access, name, type, signature, thrown)) {
                    @Override
                    public void visitCode() {
                        super.visitCode();
                        if (method.equals(owner + '.' + name + type)) {
                            loop(mv, helper);
                        } else if (decoys.contains(owner + '.' + name + type)) {
                            mv.visitInsn(ICONST_0);
                            mv.visitInsn(POP);
                        }
                    }
                };
            }
        };
    }

    /** Writes {@code int i = turns; do { ... } while (--i > 0);}, with the counter on the stack. */
    private void loop(MethodVisitor out, String helper) {
        Label top = new Label();
        out.visitLdcInsn(turns);
        out.visitLabel(top);
        if (kind != Kind.OWN_LOOP) {
            out.visitLdcInsn("--x");
            if (kind == Kind.JDK_CALL) {
                out.visitMethodInsn(INVOKEVIRTUAL, "java/lang/String", "trim", "()Ljava/lang/String;", false);
            } else {
                String[] parts = helper.split("\\.", -1);
                String result = parts[1].startsWith("is") ? "Z" : "Ljava/lang/String;";
                out.visitMethodInsn(INVOKESTATIC, parts[0], parts[1], "(Ljava/lang/String;)" + result, false);
            }
            out.visitInsn(POP);
        }
        out.visitInsn(ICONST_1);
        out.visitInsn(ISUB);
        out.visitInsn(DUP);
        out.visitJumpInsn(IFGT, top);
        out.visitInsn(POP);
    }
}
