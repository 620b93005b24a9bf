package dev.pgo.collector.internal.agent;

import dev.pgo.collector.internal.code.OffsetReader;
import dev.pgo.collector.internal.code.StableNames;
import dev.pgo.collector.internal.counts.Measurement;
import dev.pgo.collector.internal.runtime.PgoCounters;
import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Instruments each class as it loads. A class that cannot be instrumented loads as it is, and the profile says why. */
final class Transformer implements ClassFileTransformer {
    private static final String RUNTIME = Type.getInternalName(PgoCounters.class);
    private static final String JACOCO = "$jacocoInit";

    private final ClassFilter filter;
    private final Measurement measurement;

    /** The names of the chosen classes that were transformed. Null unless they are to be restored later. */
    private final @Nullable Set<String> seen;

    Transformer(ClassFilter filter, Measurement measurement, boolean remembers) {
        this.filter = filter;
        this.measurement = measurement;
        this.seen = remembers ? ConcurrentHashMap.newKeySet() : null;
    }

    boolean remembers() {
        return seen != null;
    }

    boolean saw(String className) {
        return seen != null && seen.contains(className);
    }

    @Override
    public byte @Nullable [] transform(
            Module module,
            @Nullable ClassLoader loader,
            @Nullable String internalName,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] classFile) {
        if (filter.isOutOfReach(module, loader)) {
            return null;
        }
        String name = internalName == null ? null : internalName.replace('/', '.');
        try {
            if (name == null) {
                name = new OffsetReader(classFile).getClassName().replace('/', '.');
            }
            if (!filter.accepts(name, module, domain)) {
                return null;
            }
            if (seen != null) {
                seen.add(name);
            }
            RedefinedClasses.changing(classFile);
            return instrument(classFile);
        } catch (Throwable e) {
            Trace.print(e);
            measurement.caveats.skip(name == null ? "(a class without a name)" : StableNames.of(name), reason(e));
            return null;
        }
    }

    private byte @Nullable [] instrument(byte[] classFile) {
        OffsetReader reader = new OffsetReader(classFile);
        // A tool may redefine a class from bytes that already have our probes.
        if (hasProbes(reader, RUNTIME) || "java/lang/reflect/Proxy".equals(reader.getSuperName())) {
            return null;
        }
        if (reader.holds(JACOCO)) {
            measurement.caveats.note("JaCoCo changed classes before they were measured, so blocks and offsets are those"
                    + " of its code. Compare this profile only with others taken beside JaCoCo.");
        }
        HeapReserve.grow(classFile.length);
        return measurement.instrument(classFile, reader);
    }

    /** Returns whether a class calls a class of the runtime. One that was restored still has the name in its pool. */
    static boolean hasProbes(OffsetReader reader, String runtime) {
        if (!reader.holds(runtime)) {
            return false;
        }
        boolean[] calls = {false};
        MethodVisitor code = new MethodVisitor(Opcodes.ASM9) {
            @Override
            public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean onInterface) {
                calls[0] |= owner.equals(runtime);
            }
        };
        reader.accept(
                new ClassVisitor(Opcodes.ASM9) {
                    @Override
                    public MethodVisitor visitMethod(
                            int access,
                            String name,
                            String type,
                            @Nullable String signature,
                            String @Nullable [] thrown) {
                        return code;
                    }
                },
                OffsetReader.SKIP_DEBUG | OffsetReader.SKIP_FRAMES);
        return calls[0];
    }

    private static String reason(Throwable failure) {
        String message = String.valueOf(failure.getMessage());
        if (message.startsWith("Unsupported class file")) {
            return "its class file is newer than this release of pgo knows (" + message + ")";
        }
        return "it could not be instrumented (" + failure + ")";
    }
}
