package dev.pgo.collector.internal.tests;

import dev.pgo.collector.internal.plan.Frameworks;
import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;

/** Makes the JUnit Platform, JUnit 4 and JMH report their {@link Event}s, from the thread that runs the test. */
public final class FrameworkHooks implements ClassFileTransformer {
    private static final String LAUNCHER = "org/junit/platform/launcher/core/ExecutionListenerAdapter";
    private static final String NODE = "org/junit/platform/engine/support/hierarchical/NodeTestTask";
    private static final String NOTIFIER = "org/junit/runner/notification/RunNotifier";
    private static final String JMH_RUNNER = "org/openjdk/jmh/runner/BaseRunner";

    private static final String DESCRIPTOR_FIELD = "testDescriptor";
    private static final String STUB = "_jmhStub";
    private static final String STUB_PARAMETERS = "(Lorg/openjdk/jmh/runner/InfraControl;"
            + "Lorg/openjdk/jmh/results/RawResults;Lorg/openjdk/jmh/infra/BenchmarkParams;"
            + "Lorg/openjdk/jmh/infra/IterationParams;";

    @Override
    public byte @Nullable [] transform(
            @Nullable ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] classFile) {
        if (name == null || loader == null || loader == FrameworkHooks.class.getClassLoader()) {
            return null;
        }
        boolean reports = name.equals(LAUNCHER)
                || name.equals(NODE)
                || name.equals(NOTIFIER)
                || name.equals(JMH_RUNNER)
                || name.endsWith("_jmhTest");
        return reports ? new Reporting(name).rewrite(classFile) : null;
    }

    private static final class Reporting extends HookedClass {
        private final String owner;
        private @Nullable String descriptorType;

        Reporting(String owner) {
            this.owner = owner;
        }

        @Override
        public FieldVisitor visitField(
                int access, String name, String type, @Nullable String signature, @Nullable Object value) {
            if (name.equals(DESCRIPTOR_FIELD) && type.startsWith("L") && (access & ACC_STATIC) == 0) {
                descriptorType = type;
            }
            return super.visitField(access, name, type, signature, value);
        }

        @Override
        @Nullable
        Hook hook(int access, String name, String descriptor, MethodVisitor out) {
            if ((access & ACC_STATIC) != 0) {
                return name.endsWith(STUB) && descriptor.startsWith(STUB_PARAMETERS)
                        ? new Stub(out, version, name)
                        : null;
            }
            String type = descriptorType;
            if (owner.equals(NODE) && name.equals("prepare") && type != null) {
                // Jupiter makes the test's instance here, before the launcher hears that the test has started.
                return new Hook(out) {
                    @Override
                    void enter() {
                        mv.visitVarInsn(ALOAD, 0);
                        mv.visitFieldInsn(GETFIELD, owner, DESCRIPTOR_FIELD, type);
                        report(this, Event.PLATFORM_STARTED, 1);
                    }
                };
            }
            Event event = eventOf(name);
            if (event == null) {
                return null;
            }
            int arguments = event == Event.READY ? 0 : event == Event.PLATFORM_FINISHED ? 2 : 1;
            return new Hook(out) {
                @Override
                void enter() {
                    for (int i = 1; i <= arguments; i++) {
                        mv.visitVarInsn(ALOAD, i);
                    }
                    report(this, event, arguments);
                }
            };
        }

        private @Nullable Event eventOf(String method) {
            return switch (owner + '.' + method) {
                case LAUNCHER + ".executionStarted" -> Event.PLATFORM_STARTED;
                case LAUNCHER + ".executionFinished" -> Event.PLATFORM_FINISHED;
                case LAUNCHER + ".executionSkipped" -> Event.PLATFORM_SKIPPED;
                case NOTIFIER + ".fireTestStarted" -> Event.JUNIT4_STARTED;
                case NOTIFIER + ".fireTestFailure" -> Event.JUNIT4_FAILED;
                case NOTIFIER + ".fireTestAssumptionFailed" -> Event.JUNIT4_ABORTED;
                case NOTIFIER + ".fireTestFinished" -> Event.JUNIT4_FINISHED;
                case NOTIFIER + ".fireTestRunStarted",
                        NOTIFIER + ".fireTestSuiteStarted",
                        JMH_RUNNER + ".runBenchmark" -> Event.READY;
                default -> null;
            };
        }
    }

    /**
     * The loop that JMH generates to time a benchmark, named as in {@code parse_avgt_jmhStub}. It calls the benchmark
     * and any fixtures of {@code Level.Invocation} through generated subclasses, and does not time the fixtures.
     */
    private static final class Stub extends Hook {
        private final String benchmark;

        Stub(MethodVisitor out, int classVersion, String name) {
            super(out, classVersion);
            benchmark = name.substring(0, name.lastIndexOf('_', name.length() - STUB.length() - 1));
        }

        @Override
        void enter() {
            mv.visitVarInsn(ALOAD, 2);
            mv.visitVarInsn(ALOAD, 3);
            mv.visitLdcInsn(benchmark);
            report(this, Event.ITERATION_STARTED, 3);
        }

        @Override
        void exit(boolean throwing) {
            report(this, throwing ? Event.ITERATION_FAILED : Event.ITERATION_FINISHED, 0);
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean onInterface) {
            boolean isUsers = Frameworks.isGeneratedByJmh(owner);
            if (isUsers) {
                call(name.equals(benchmark) ? "operation" : "pause", "()V");
            }
            super.visitMethodInsn(opcode, owner, name, descriptor, onInterface);
            if (isUsers && !name.equals(benchmark)) {
                call("resume", "()V");
            }
        }
    }

    /** Writes {@code event(subject, detail, more, number)}, given how many of the three are on the stack. */
    @SuppressWarnings("EnumOrdinal") // The number never leaves this JVM.
    private static void report(Hook hook, Event event, int pushed) {
        for (int i = pushed; i < 3; i++) {
            hook.visitInsn(Hook.ACONST_NULL);
        }
        hook.visitIntInsn(Hook.BIPUSH, event.ordinal());
        hook.call("event", "(Ljava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;I)V");
    }
}
