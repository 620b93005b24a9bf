package dev.pgo.collector.internal.tests;

import dev.pgo.collector.internal.code.StableNames;
import dev.pgo.collector.internal.counts.TestLedger;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.MethodVisitor;

/**
 * Marks where a thread's work changes hands. Work that is done once for the whole JVM, such as initialising a class,
 * belongs to no test, since it would fall to whichever came first. A thread or a task belongs to the test that made it.
 *
 * <p>It runs after the transformers that count, so nothing that it adds is counted or shifts an offset.
 */
public final class Boundaries implements ClassFileTransformer {
    private static final Set<String> ALL = Set.of();

    /** Where the JDK fills a cache of its own on first use. Its initialisers and linking are never counted. */
    private static final Map<String, Set<String>> JDK_CACHES = Map.ofEntries(
            Map.entry("java/io/ObjectStreamClass", Set.of("lookup", "getSerialVersionUID")),
            Map.entry(
                    "java/lang/Class",
                    Set.of(
                            "createAnnotationData",
                            "enumConstantDirectory",
                            "getEnumConstantsShared",
                            "privateGetDeclaredConstructors",
                            "privateGetDeclaredFields",
                            "privateGetDeclaredMethods",
                            "privateGetPublicFields",
                            "privateGetPublicMethods")),
            Map.entry("java/lang/reflect/Constructor", Set.of("acquireConstructorAccessor")),
            Map.entry("java/lang/reflect/Executable", Set.of("declaredAnnotations")),
            Map.entry(
                    "java/lang/reflect/Field",
                    Set.of("acquireFieldAccessor", "acquireOverrideFieldAccessor", "declaredAnnotations")),
            Map.entry("java/lang/reflect/Method", Set.of("acquireMethodAccessor")),
            Map.entry("java/lang/reflect/Proxy", Set.of("getProxyConstructor")),
            Map.entry("java/nio/charset/Charset", Set.of("lookup")),
            Map.entry("java/security/Provider", Set.of("getService")),
            Map.entry("java/time/zone/ZoneRulesProvider", Set.of("getRules")),
            Map.entry("java/util/Currency", Set.of("getInstance")),
            Map.entry("java/util/ResourceBundle", Set.of("getBundleImpl")),
            Map.entry("java/util/TimeZone", Set.of("setDefaultZone")),
            Map.entry("jdk/internal/loader/URLClassPath", Set.of("getLoader")),
            Map.entry("sun/security/jca/ProviderConfig", Set.of("getProvider")),
            Map.entry("sun/util/calendar/ZoneInfoFile", Set.of("getZoneInfo0")),
            Map.entry("sun/util/locale/provider/JRELocaleProviderAdapter", ALL),
            Map.entry("sun/util/locale/provider/LocaleProviderAdapter", ALL),
            Map.entry("sun/util/locale/provider/LocaleResources", ALL),
            Map.entry("sun/util/locale/provider/LocaleServiceProviderPool", Set.of("getPool", "findProviders")));

    private static final String THREAD = "java/lang/Thread";
    private static final String VIRTUAL_THREAD = "java/lang/VirtualThread";
    private static final String POOL = "java/util/concurrent/ThreadPoolExecutor";
    private static final String SCHEDULED_POOL = "java/util/concurrent/ScheduledThreadPoolExecutor";
    private static final String FORK_JOIN_TASK = "java/util/concurrent/ForkJoinTask";
    private static final Set<String> HANDING_OVER =
            Set.of(THREAD, VIRTUAL_THREAD, POOL, SCHEDULED_POOL, FORK_JOIN_TASK);

    /** Where Maven, Gradle and sbt put compiled tests and their helpers. */
    private static final Pattern TEST_CODE = Pattern.compile(
            "/test-classes/$|/classes/\\w+/(test|testFixtures|\\w+Test)/$|-(tests|test-fixtures)\\.jar$");

    private final TestLedger ledger;
    private final ClassLoader agentLoader = Boundaries.class.getClassLoader();

    public Boundaries(TestLedger ledger) {
        this.ledger = ledger;
    }

    /** Returns the JDK's classes that are loaded and still need their marks. */
    public static List<Class<?>> loaded(Instrumentation jvm) {
        List<Class<?>> classes = new ArrayList<>();
        for (Class<?> type : jvm.getAllLoadedClasses()) {
            if (type.getClassLoader() == null && isMarked(type.getName().replace('.', '/'))) {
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
                    && TEST_CODE.matcher(source.getLocation().getPath()).find()) {
                ledger.log.addTestClass(StableNames.of(name.replace('/', '.')));
            }
            return new Marked(name).rewrite(classFile);
        } catch (RuntimeException e) {
            ledger.caveats.note("The initialiser of " + StableNames.of(name.replace('/', '.'))
                    + " could not be marked, so its work counts for the first test that used the class.");
            return null;
        }
    }

    private static boolean isMarked(String jdkClass) {
        return JDK_CACHES.containsKey(jdkClass) || HANDING_OVER.contains(jdkClass);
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
            Set<String> caches = JDK_CACHES.get(owner);
            boolean pauses = caches == null
                    ? loadsOrLinks(name, descriptor)
                    : !name.startsWith("<") && (caches.isEmpty() || caches.contains(name));
            return pauses ? new Interruption(out, version, false) : null;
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
                case FORK_JOIN_TASK + ".doExec" -> new Interruption(out, version, true);
                case POOL + ".runWorker" -> new Worker(out);
                default -> null;
            };
        }
    }

    /** A method that runs for no test, or for the one that made {@code this} if that is a task. */
    private static final class Interruption extends Hook {
        private final boolean isTask;

        Interruption(MethodVisitor out, int classVersion, boolean isTask) {
            super(out, classVersion);
            this.isTask = isTask;
        }

        @Override
        void enter() {
            if (isTask) {
                mv.visitVarInsn(ALOAD, 0);
                call("takeTask", TAKES_OBJECT);
            } else {
                call("pause", "()V");
            }
        }

        @Override
        void exit(boolean throwing) {
            call("resume", "()V");
        }
    }

    /** The loop of a pool's thread. A task that throws ends the thread, which then needs no {@code resume}. */
    private static final class Worker extends Hook {
        Worker(MethodVisitor out) {
            super(out);
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean onInterface) {
            boolean runsTask = owner.equals("java/lang/Runnable") && name.equals("run");
            if (runsTask) {
                mv.visitInsn(DUP);
                call("takeTask", TAKES_OBJECT);
            }
            super.visitMethodInsn(opcode, owner, name, descriptor, onInterface);
            if (runsTask) {
                call("resume", "()V");
            }
        }
    }
}
