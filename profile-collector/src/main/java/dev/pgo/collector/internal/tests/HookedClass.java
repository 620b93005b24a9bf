package dev.pgo.collector.internal.tests;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** A class some of whose methods get a {@link Hook}. The others are copied unread. */
abstract class HookedClass extends ClassVisitor implements Opcodes {
    int version;

    private boolean changed;

    HookedClass() {
        super(ASM9);
    }

    /** Returns a method's hook, or null if it gets none. */
    abstract @Nullable Hook hook(int access, String name, String descriptor, MethodVisitor out);

    /** Returns the new class file, or null if no method got a hook. */
    final byte @Nullable [] rewrite(byte[] classFile) {
        ClassReader reader = new ClassReader(classFile);
        ClassWriter writer = new ClassWriter(reader, 0);
        cv = writer;
        version = reader.readUnsignedShort(6);
        reader.accept(this, 0);
        return changed ? writer.toByteArray() : null;
    }

    @Override
    public final MethodVisitor visitMethod(
            int access, String name, String descriptor, @Nullable String signature, String @Nullable [] thrown) {
        MethodVisitor out = super.visitMethod(access, name, descriptor, signature, thrown);
        Hook hook = (access & (ACC_ABSTRACT | ACC_NATIVE)) == 0 ? hook(access, name, descriptor, out) : null;
        changed |= hook != null;
        return hook == null ? out : hook;
    }
}
