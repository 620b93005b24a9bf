package dev.pgo.collector.internal.plan;

import dev.pgo.collector.internal.code.Instruction;
import dev.pgo.collector.internal.code.MethodCode;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Opcodes;

/** What becomes of one of the JDK's methods when work inside the JDK is counted. */
public enum JdkRole {
    /** Its instructions are work. */
    COUNTED,

    /** Its instructions are no work, but those of the methods that it calls may be. */
    PASSIVE,

    /** Nothing that it does or calls is work, short of a callback into measured code. */
    MUTED;

    private static final String RUNTIME = "java/lang/Pgo";

    /** The JVM's own machinery, locks, and tables of data, by how their names start. */
    private static final String[] PASSIVE_CLASSES = {
        RUNTIME,
        "java/lang/ClassLoader",
        "java/lang/Module",
        "java/lang/Package",
        "java/lang/VirtualThread",
        "java/lang/classfile/",
        "java/lang/constant/",
        "java/lang/instrument/",
        "java/lang/invoke/",
        "java/lang/module/",
        "java/lang/ref/",
        "java/util/concurrent/locks/",
        "jdk/internal/access/",
        "jdk/internal/classfile/",
        "jdk/internal/constant/",
        "jdk/internal/event/",
        "jdk/internal/jimage/",
        "jdk/internal/loader/",
        "jdk/internal/misc/",
        "jdk/internal/module/",
        "jdk/internal/org/objectweb/",
        "jdk/internal/perf/",
        "jdk/internal/reflect/",
        "jdk/internal/vm/",
        "jdk/jfr/",
        "sun/instrument/",
        "sun/invoke/",
        "sun/launcher/",
        "sun/text/resources/",
        "sun/util/resources/"
    };

    private static final Set<String> ALL = Set.of();
    private static final Set<String> CONSTRUCTORS = Set.of("<init>");

    private static final Map<String, Set<String>> MUTED_METHODS = Map.ofEntries(
            // Loading and linking, which the JVM asks for at any instruction.
            Map.entry(
                    "java/lang/ClassLoader",
                    Set.of("loadClass", "defineClass", "addClass", "checkPackageAccess", "findNative", "loadLibrary")),
            Map.entry("java/net/URLClassLoader", Set.of("findClass")),
            Map.entry("java/security/SecureClassLoader", Set.of("defineClass")),
            Map.entry("java/lang/invoke/MethodHandleNatives", ALL),
            Map.entry("java/lang/invoke/MethodHandle", Set.of("updateForm")),
            Map.entry("java/lang/invoke/MethodType", Set.of("makeImpl")),
            Map.entry("java/lang/invoke/LambdaForm", Set.of("prepare", "compileToBytecode")),
            Map.entry("sun/instrument/InstrumentationImpl", Set.of("transform")),
            Map.entry("jdk/internal/module/Modules", Set.of("transformedByAgent")),
            // Waiting.
            Map.entry("java/util/concurrent/locks/LockSupport", ALL),
            // Compiled code may throw one ready-made instance of each of these.
            Map.entry("java/lang/ArithmeticException", CONSTRUCTORS),
            Map.entry("java/lang/ArrayIndexOutOfBoundsException", CONSTRUCTORS),
            Map.entry("java/lang/ArrayStoreException", CONSTRUCTORS),
            Map.entry("java/lang/ClassCastException", CONSTRUCTORS),
            Map.entry("java/lang/NullPointerException", CONSTRUCTORS));

    /** The JIT may drop a box that is not needed, and with it whatever its constructor counts. */
    private static final Set<String> BOXES = Set.of(
            "java/lang/Boolean",
            "java/lang/Byte",
            "java/lang/Character",
            "java/lang/Double",
            "java/lang/Float",
            "java/lang/Integer",
            "java/lang/Long",
            "java/lang/Number",
            "java/lang/Short");

    /** Their intrinsics only mark calls, which the JIT leaves as they are where a probe stands between them. */
    private static final Set<String> MERELY_MARKED = Set.of(
            "java/lang/String",
            "java/lang/StringBuffer",
            "java/lang/StringBuilder",
            "java/util/stream/Streams$RangeIntSpliterator");

    /** Returns whether any of a class's methods may be counted. */
    public static boolean counts(String className) {
        for (String start : PASSIVE_CLASSES) {
            if (className.startsWith(start)) {
                return false;
            }
        }
        return !(className.equals("java/lang/Object") || className.equals("java/lang/Thread"));
    }

    /** Returns whether a class has methods that are muted by name, or one of them is. */
    public static boolean mutesSome(String className) {
        return MUTED_METHODS.containsKey(className)
                || (className.startsWith(RUNTIME) && !className.equals(RUNTIME + "Work"));
    }

    /** Returns whether a method of a class that does not count may still be muted, before its code is read. */
    public static boolean mayMute(String className, String method) {
        return isNamed(className, method) || className.startsWith(RUNTIME);
    }

    /**
     * Returns a method's role. The runtime's own slow paths are those that it keeps from being inlined.
     *
     * @param counts what {@link #counts} says of its class
     */
    public static JdkRole of(MethodCode code, boolean counts) {
        String owner = code.owner.name;
        if (isNamed(owner, code.name)) {
            return MUTED;
        }
        if (!counts) {
            return owner.startsWith(RUNTIME) && code.isAnnotated("/DontInline;") ? MUTED : PASSIVE;
        }
        Rate rate = Rate.of(owner, code.name, code.descriptor, false);
        if (code.name.equals("<clinit>") || (rate != null && rate.replacesBody)) {
            return MUTED;
        }
        if (code.name.equals("<init>") && BOXES.contains(owner)) {
            return PASSIVE;
        }
        if (!code.isAnnotated("/IntrinsicCandidate;")
                || MERELY_MARKED.contains(owner)
                || code.name.equals("toString")) {
            return COUNTED;
        }
        return returnsAfterCall(code) && !code.name.equals("valueOf") ? MUTED : PASSIVE;
    }

    private static boolean isNamed(String className, String method) {
        Set<String> muted = MUTED_METHODS.get(className);
        return muted != null && (muted.isEmpty() || muted.contains(method));
    }

    /** An intrinsic that is about to throw leaves that to its bytecode, so such calls count alike in both. */
    private static boolean returnsAfterCall(MethodCode code) {
        boolean called = false;
        for (Instruction instruction : code.instructions) {
            called |= instruction.isCall();
            if (called && instruction.endsBlock() && instruction.opcode != Opcodes.ATHROW) {
                return true;
            }
            called &= instruction.opcode != Opcodes.ATHROW;
        }
        return false;
    }
}
