package dev.pgo.collector.internal.probe;

import dev.pgo.collector.internal.code.ClassOutline;
import dev.pgo.collector.internal.code.MethodCode;
import dev.pgo.collector.internal.code.OffsetReader;
import dev.pgo.collector.internal.plan.ProbePlan;
import dev.pgo.collector.internal.plan.UnmeasurableException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Puts probes into every method of a class, and adds no member. Where a method cannot take them, the class is written
 * again with that method as it was.
 */
public final class ClassInstrumenter {
    /** HotSpot's {@code HugeMethodLimit}. */
    private static final int HUGE = 8000;

    private static final int LARGEST = 65_535;
    private static final String TOO_LARGE = "with probes it would pass the JVM's limit of 64 KiB of code";

    // To widen a jump past 32 KiB, ASM follows the types through the whole class. Its own limits stop real classes.
    private static final int WIDENING_BYTES = 256 << 20;
    private static final long WIDENING_STEPS = 10_000_000_000L;

    private final OffsetReader reader;
    private final ClassOutline outline;
    private final ProbeContext context;
    private final boolean[] skipped;

    public ClassInstrumenter(OffsetReader reader, ClassOutline outline, ProbeContext context) {
        this.reader = reader;
        this.outline = outline;
        this.context = context;
        this.skipped = new boolean[outline.methodCount];
    }

    /** Returns the new class file. */
    public byte[] instrument() {
        while (true) {
            ClassWriter writer = new ClassWriter(reader, 0);
            writer.setComputeLimits(WIDENING_BYTES, WIDENING_STEPS);
            Pass pass = new Pass(writer);
            reader.accept(pass, 0);
            try {
                if (!pass.failed) {
                    return writer.toByteArray();
                }
            } catch (MethodTooLargeException e) {
                // Widening its jumps made it too large after all.
                if (!pass.skipByName(e.getMethodName(), e.getDescriptor())) {
                    throw e;
                }
            }
        }
    }

    private final class Pass extends ClassVisitor {
        private final List<String> names = new ArrayList<>();
        private final List<String> descriptors = new ArrayList<>();
        private boolean failed;

        Pass(ClassWriter writer) {
            super(Opcodes.ASM9, writer);
        }

        @Override
        public MethodVisitor visitMethod(
                int access, String name, String descriptor, @Nullable String signature, String @Nullable [] thrown) {
            int method = names.size();
            names.add(name);
            descriptors.add(descriptor);
            MethodVisitor writer = super.visitMethod(access, name, descriptor, signature, thrown);
            if (skipped[method] || (access & (Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE)) != 0) {
                return writer;
            }
            return new MethodCode(reader, outline, access, name, descriptor, writer) {
                @Override
                protected void recorded(MethodVisitor out) {
                    try {
                        write(method, this, out);
                    } catch (UnmeasurableException e) {
                        skip(method, String.valueOf(e.getMessage()));
                    }
                }
            };
        }

        private void write(int method, MethodCode code, MethodVisitor out) {
            ProbePlan plan = new ProbePlan(code, context);
            int size = new MethodEmitter(plan, context.register(method, plan), context, out).emit();
            if (size > LARGEST) {
                throw new UnmeasurableException(TOO_LARGE);
            }
            if (size > HUGE && code.size <= HUGE) {
                context.grewHuge(plan.sites.shape.name());
            }
        }

        private boolean skipByName(String name, String descriptor) {
            for (int method = 0; method < names.size(); method++) {
                if (!skipped[method] && name.equals(names.get(method)) && descriptor.equals(descriptors.get(method))) {
                    skip(method, TOO_LARGE);
                    return true;
                }
            }
            return false;
        }

        private void skip(int method, String reason) {
            skipped[method] = true;
            failed = true;
            context.skip(method, outline.methodName(names.get(method), descriptors.get(method)), reason);
        }
    }
}
