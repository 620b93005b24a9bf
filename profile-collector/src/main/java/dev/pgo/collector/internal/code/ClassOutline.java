package dev.pgo.collector.internal.code;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** What one class file says about its class and members. No other class is ever looked at, or loaded. */
public final class ClassOutline extends ClassVisitor {
    public int version;
    public String name = "";
    public String superName = "";
    public String source = "";

    /** How many methods the class declares, with or without code. */
    public int methodCount;

    /** The dotted names of its superclass and its direct interfaces, with spaces between. */
    public String supertypes = "";

    final NameHashes symbols = new NameHashes();

    private final Map<String, String> instanceFields = new HashMap<>();
    private final Set<String> sealedMethods = new HashSet<>();
    private boolean isFinal;

    /** Makes an outline that its user fills in. */
    public ClassOutline() {
        super(Opcodes.ASM9);
    }

    /** Reads everything but the code. */
    public ClassOutline(ClassReader reader) {
        super(Opcodes.ASM9);
        reader.accept(this, ClassReader.SKIP_CODE);
    }

    /** Returns whether the class's methods carry stack map frames. */
    public boolean hasFrames() {
        return version >= Opcodes.V1_6;
    }

    /** Returns whether the instruction names an instance field of this very class, which needs no linking. */
    public boolean declaresField(Instruction access) {
        return access.owner.equals(name) && access.descriptor.equals(instanceFields.get(access.name));
    }

    /** Returns whether the instruction calls a method of this class that cannot be overridden. */
    public boolean sealsMethod(Instruction call) {
        return (isFinal && call.owner.equals(name)) || declaresSealed(call);
    }

    /** Returns whether the instruction calls a private or final method that this very class declares. */
    public boolean declaresSealed(Instruction call) {
        return call.owner.equals(name)
                && !sealedMethods.isEmpty()
                && sealedMethods.contains(call.name + call.descriptor);
    }

    /** Returns the name that a profile gives to one of the class's methods. */
    public String methodName(String method, String descriptor) {
        return StableNames.method(name, method, descriptor);
    }

    @Override
    public void visit(
            int classVersion,
            int access,
            String className,
            @Nullable String signature,
            @Nullable String superClass,
            String[] interfaces) {
        version = classVersion & 0xffff;
        name = className;
        superName = superClass == null ? "" : superClass;
        StringBuilder names = new StringBuilder(StableNames.of(superName.replace('/', '.')));
        for (String implemented : interfaces) {
            names.append(' ').append(StableNames.of(implemented.replace('/', '.')));
        }
        supertypes = names.toString();
        isFinal = (access & Opcodes.ACC_FINAL) != 0;
    }

    @Override
    public void visitSource(@Nullable String file, @Nullable String debug) {
        source = file == null ? "" : StableNames.of(file);
    }

    @Override
    public @Nullable FieldVisitor visitField(
            int access, String field, String descriptor, @Nullable String signature, @Nullable Object value) {
        if ((access & Opcodes.ACC_STATIC) == 0) {
            instanceFields.put(field, descriptor);
        }
        return null;
    }

    @Override
    public @Nullable MethodVisitor visitMethod(
            int access, String method, String descriptor, @Nullable String signature, String @Nullable [] exceptions) {
        methodCount++;
        if ((access & (Opcodes.ACC_PRIVATE | Opcodes.ACC_FINAL)) != 0) {
            sealedMethods.add(method + descriptor);
        }
        return null;
    }
}
