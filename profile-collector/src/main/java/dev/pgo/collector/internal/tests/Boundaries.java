package dev.pgo.collector.internal.tests;

import dev.pgo.collector.internal.code.StableNames;
import dev.pgo.collector.internal.counts.TestLedger;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.MethodVisitor;

/**
 * Marks where a thread's work changes hands. Work that is done once for the whole JVM, such as initialising a class,
 * belongs to no test, since it would fall to whichever came first. A thread or a task belongs to the test that made it.
 *
 * <p>It runs after the transformers that count, so nothing that it adds is counted or shifts an offset.
 */
public final class Boundaries implements ClassFileTransformer {
    private static final String THREAD = "java/lang/Thread";
    private static final String VIRTUAL_THREAD = "java/lang/VirtualThread";
    private static final String POOL = "java/util/concurrent/ThreadPoolExecutor";
    private static final String SCHEDULED_POOL = "java/util/concurrent/ScheduledThreadPoolExecutor";
    private static final String FORK_JOIN_TASK = "java/util/concurrent/ForkJoinTask";
    private static final Set<String> HANDING_OVER =
            Set.of(THREAD, VIRTUAL_THREAD, POOL, SCHEDULED_POOL, FORK_JOIN_TASK);

    /**
     * The frameworks' classes that a test reaches without naming them. Gradle and Surefire replace {@link System#out}, and
     * Mockito puts calls into a mocked class behind the back of the probes.
     */
    private static final Set<String> HIDDEN_FRAMEWORKS = Set.of(
            "org/apache/maven/surefire/api/report/ConsoleOutputCapture$ForwardingPrintStream",
            "org/gradle/internal/io/LinePerThreadBufferingOutputStream",
            "org/mockito/internal/creation/bytebuddy/MockMethodAdvice",
            "org/mockito/internal/creation/bytebuddy/inject/MockMethodDispatcher");

    /** It asks for a format of integers only while its cache lacks one, but other code asks for them at any time. */
    private static final String DATE_FORMAT = "java/text/SimpleDateFormat";

    private static final String TAKE_TASK = "takeTask";

    private final TestLedger ledger;
    private final ClassLoader agentLoader = Boundaries.class.getClassLoader();

    public Boundaries(TestLedger ledger) {
        this.ledger = ledger;
    }

    /** Returns the loaded classes that need marks and will not be changed for any other reason. */
    public static List<Class<?>> loaded(Instrumentation jvm) {
        List<Class<?>> classes = new ArrayList<>();
        for (Class<?> type : jvm.getAllLoadedClasses()) {
            if (isMarked(type.getName().replace('.', '/'))) {
                classes.add(type);
            }
        }
        return classes;
    }

    @Override
    public byte @Nullable [] transform(
            @Nullable ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] classFile) {
        if (name == null || loader == agentLoader || (loader == null && !isMarked(name))) {
            return null;
        }
        try {
            CodeSource source = loader == null || domain == null ? null : domain.getCodeSource();
            if (source != null
                    && source.getLocation() != null
                    && holdsTests(source.getLocation().getPath())) {
                ledger.log.addTestClass(StableNames.of(name.replace('/', '.')));
            }
            return new Marked(name).rewrite(classFile);
        } catch (RuntimeException e) {
            ledger.caveats.note("The initialiser of " + StableNames.of(name.replace('/', '.'))
                    + " could not be marked, so its work counts for the first test that used the class.");
            return null;
        }
    }

    /** Knows where Maven, Gradle and sbt put tests. A pattern would load classes here, where no transformer sees them. */
    private static boolean holdsTests(String path) {
        boolean ofGradle = path.contains("/build/classes/")
                && (path.endsWith("/test/") || path.endsWith("Test/") || path.endsWith("/testFixtures/"));
        return ofGradle
                || path.endsWith("/test-classes/")
                || path.endsWith("-tests.jar")
                || path.endsWith("-test-fixtures.jar");
    }

    private static boolean isMarked(String name) {
        return JdkCaches.areIn(name)
                || HANDING_OVER.contains(name)
                || HIDDEN_FRAMEWORKS.contains(name)
                || name.equals(DATE_FORMAT);
    }

    private static final class Marked extends HookedClass {
        private final String owner;

        Marked(String owner) {
            this.owner = owner;
        }

        @Override
        @Nullable
        Hook hook(int access, String name, String descriptor, MethodVisitor out) {
            if (HANDING_OVER.contains(owner)) {
                return handOver(name, out);
            }
            if (HIDDEN_FRAMEWORKS.contains(owner)) {
                return name.startsWith("<") ? null : new Interruption(out, version, "mute");
            }
            if (owner.equals(DATE_FORMAT) && name.equals("initialize")) {
                return new InterruptedCall(out, "getIntegerInstance", "pause");
            }
            boolean once = JdkCaches.areIn(owner) ? JdkCaches.fills(owner, name) : loadsOrLinks(name, descriptor);
            return once ? new Interruption(out, version, "pause") : null;
        }

        /** Class loaders, other agents and bootstrap methods are known by the signatures that the JVM calls. */
        private static boolean loadsOrLinks(String name, String descriptor) {
            return name.equals("<clinit>")
                    || ((name.equals("loadClass") || name.equals("findClass"))
                            && (descriptor.equals("(Ljava/lang/String;)Ljava/lang/Class;")
                                    || descriptor.equals("(Ljava/lang/String;Z)Ljava/lang/Class;")))
                    || (name.equals("transform") && descriptor.endsWith("Ljava/security/ProtectionDomain;[B)[B"))
                    || (!name.equals("<init>")
                            && descriptor.startsWith("(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;")
                            && descriptor.endsWith(")Ljava/lang/invoke/CallSite;"));
        }

        private @Nullable Hook handOver(String name, MethodVisitor out) {
            return switch (owner + '.' + name) {
                case THREAD + ".start", VIRTUAL_THREAD + ".start" ->
                    new Hook(out) {
                        @Override
                        void enter() {
                            mv.visitVarInsn(ALOAD, 0);
                            call("startThread", "(Ljava/lang/Thread;)V");
                        }
                    };
                case POOL + ".execute", SCHEDULED_POOL + ".delayedExecute" ->
                    new Hook(out) {
                        @Override
                        void enter() {
                            mv.visitVarInsn(ALOAD, 1);
                            call("handTask", TAKES_OBJECT);
                        }
                    };
                case FORK_JOIN_TASK + ".<init>" ->
                    new Hook(out) {
                        @Override
                        void exit(boolean throwing) {
                            mv.visitVarInsn(ALOAD, 0);
                            call("handTask", TAKES_OBJECT);
                        }
                    };
                case FORK_JOIN_TASK + ".doExec" -> new Interruption(out, version, TAKE_TASK);
                case POOL + ".runWorker" -> new InterruptedCall(out, "run", TAKE_TASK);
                default -> null;
            };
        }
    }

    /** A method that starts with one of the runtime's ways to interrupt a thread's work, and ends by resuming it. */
    private static final class Interruption extends Hook {
        private final String how;

        Interruption(MethodVisitor out, int classVersion, String how) {
            super(out, classVersion);
            this.how = how;
        }

        @Override
        void enter() {
            if (how.equals(TAKE_TASK)) {
                mv.visitVarInsn(ALOAD, 0);
                call(TAKE_TASK, TAKES_OBJECT);
            } else {
                call(how, "()V");
            }
        }

        @Override
        void exit(boolean throwing) {
            call("resume", "()V");
        }
    }

    /**
     * A method whose calls of one name interrupt a thread's work. One that throws needs no {@code resume}: a task then ends
     * its pool's thread, and the end of a test closes whatever is open.
     */
    private static final class InterruptedCall extends Hook {
        private final String callee;
        private final String how;

        InterruptedCall(MethodVisitor out, String callee, String how) {
            super(out);
            this.callee = callee;
            this.how = how;
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean onInterface) {
            if (name.equals(callee) && how.equals(TAKE_TASK)) {
                mv.visitInsn(DUP);
                call(TAKE_TASK, TAKES_OBJECT);
            } else if (name.equals(callee)) {
                call(how, "()V");
            }
            super.visitMethodInsn(opcode, owner, name, descriptor, onInterface);
            if (name.equals(callee)) {
                call("resume", "()V");
            }
        }
    }
}
