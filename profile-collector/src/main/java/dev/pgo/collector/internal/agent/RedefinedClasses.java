package dev.pgo.collector.internal.agent;

import dev.pgo.collector.internal.jdk.MiscUnsafe;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a class that the host has redefined from going back to its first code.
 *
 * <p>Once the agent has changed a class, the JVM keeps the class file that it had, and starts every retransformation
 * from that. Before Java 20 it does so even after the class has been redefined. This transformer remembers what a class
 * was redefined to, and supplies that in place of the outdated file. It stays after a window, because the JVM's copy does.
 */
final class RedefinedClasses implements ClassFileTransformer {
    private static final int FIXED_IN = 20;
    private static final MiscUnsafe UNSAFE = MiscUnsafe.getUnsafe();
    private static final long VERSION = UNSAFE.objectFieldOffset(Class.class, "classRedefinedCount");

    /** The checksums of the class files that the agent has changed. Null where the JVM needs no help. */
    private static volatile @Nullable Set<Long> changed;

    private final Map<Class<?>, History> histories = new WeakHashMap<>();

    private static final class History {
        /** Whether the next class file comes from a redefinition, and not from a retransformation. */
        boolean redefining;

        byte @Nullable [] current;

        /** The last redefinition's class file, and the class's version before it. The JVM may have refused it. */
        byte @Nullable [] attempt;

        int versionBefore;
    }

    private RedefinedClasses() {}

    /** Must come before the transformers that add probes. */
    static void install(Instrumentation jvm) {
        if (Runtime.version().feature() >= FIXED_IN) {
            return;
        }
        RedefinedClasses guard = new RedefinedClasses();
        // A transformer must not load what it needs while it runs.
        guard.expectRedefinition(History.class);
        checksum(new byte[0]);
        changed = new HashSet<>();
        // One that cannot retransform is called for redefinitions alone, and before the others.
        jvm.addTransformer(new ClassFileTransformer() {
            @Override
            public byte @Nullable [] transform(
                    @Nullable ClassLoader loader,
                    @Nullable String name,
                    @Nullable Class<?> redefined,
                    @Nullable ProtectionDomain domain,
                    byte[] classFile) {
                if (redefined != null) {
                    guard.expectRedefinition(redefined);
                }
                return null;
            }
        });
        jvm.addTransformer(guard, true);
    }

    /** Records that the agent changes this class file, so that the JVM will keep it. */
    static void changing(byte[] classFile) {
        Set<Long> known = changed;
        if (known != null) {
            Long checksum = checksum(classFile);
            synchronized (known) {
                known.add(checksum);
            }
        }
    }

    @Override
    public byte @Nullable [] transform(
            @Nullable ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] classFile) {
        return redefined == null ? null : currentCode(redefined, classFile);
    }

    private synchronized void expectRedefinition(Class<?> type) {
        History history = histories.get(type);
        if (history == null) {
            history = new History();
            histories.put(type, history);
        }
        history.redefining = true;
    }

    private synchronized byte @Nullable [] currentCode(Class<?> type, byte[] classFile) {
        History history = histories.get(type);
        Set<Long> known = changed;
        if (history == null || known == null) {
            return null;
        }
        if (history.attempt != null && version(type) != history.versionBefore) {
            history.current = history.attempt;
        }
        history.attempt = null;
        if (history.redefining) {
            history.redefining = false;
            history.attempt = classFile.clone();
            history.versionBefore = version(type);
            return null;
        }
        synchronized (known) {
            return history.current != null && known.contains(checksum(classFile)) ? history.current.clone() : null;
        }
    }

    /** The JVM's count also goes up whenever a superclass changes. */
    private static int version(Class<?> type) {
        Class<?> parent = type.isInterface() ? Object.class : type.getSuperclass();
        return UNSAFE.getInt(type, VERSION) - (parent == null ? 0 : UNSAFE.getInt(parent, VERSION));
    }

    private static Long checksum(byte[] classFile) {
        CRC32 crc = new CRC32();
        crc.update(classFile, 0, classFile.length);
        return (long) classFile.length << 32 | crc.getValue();
    }
}
