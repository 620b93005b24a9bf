package dev.pgo.collector.internal.runtime;

import dev.pgo.collector.internal.jdk.ForceInline;
import dev.pgo.collector.internal.jdk.LangClass;
import dev.pgo.collector.internal.jdk.LangShutdown;
import dev.pgo.collector.internal.jdk.LangThread;
import dev.pgo.collector.internal.jdk.MiscUnsafe;
import dev.pgo.collector.internal.jdk.ReflectConstantPool;
import dev.pgo.collector.internal.jdk.Stable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The runtime's ties to the agent and to the JDK's internals. */
public final class PgoHost {
    /** Whether this JDK has virtual threads. */
    public static final boolean HAS_VIRTUAL_THREADS = Runtime.version().feature() >= 19;

    static final MiscUnsafe UNSAFE = MiscUnsafe.getUnsafe();
    static final long THREAD_ID = UNSAFE.objectFieldOffset(Thread.class, "tid");
    private static final long CLASS_NAME = UNSAFE.objectFieldOffset(Class.class, "name");
    private static final boolean SHORT_HEADERS = UNSAFE.objectFieldOffset(Integer.class, "value") < 12;
    private static final long FIRST_LONG = firstLongOffset();
    private static final int LAST_SHUTDOWN_SLOT = 9;
    private static final int LAST_JDK_SHUTDOWN_SLOT = 2;

    @Stable
    private static @Nullable PgoAgent agent;

    // Were it a constant, the JIT would not compile the read in line.
    private static long classWordAt = SHORT_HEADERS ? 4 : 8;

    private static boolean excludesThreads;
    private static volatile boolean measuring;

    private PgoHost() {}

    /** Connects the agent, once, and has {@code atExit} run after the application's own shutdown hooks. */
    public static synchronized void connect(PgoAgent newAgent, Runnable atExit) {
        if (agent != null) {
            throw new IllegalStateException("the agent is already connected");
        }
        agent = newAgent;
        for (int slot = LAST_SHUTDOWN_SLOT; slot > LAST_JDK_SHUTDOWN_SLOT; slot--) {
            try {
                LangShutdown.add(slot, false, atExit);
                return;
            } catch (InternalError taken) {
                // Another agent has this slot.
            }
        }
        throw new IllegalStateException("other agents have taken every shutdown slot.");
    }

    /** Begins a measurement. There is one at a time. */
    public static void begin(boolean excludes) {
        PgoHeap.forget();
        PgoThreads.forget();
        excludesThreads = excludes;
        measuring = true;
    }

    /** Ends it, once its methods have been given no counters. */
    public static void end() {
        measuring = false;
        excludesThreads = false;
        PgoThreads.forget();
    }

    /** Returns the owner, name and descriptor of each method that a class refers to, in constant-pool order. */
    public static List<String[]> methodsNamedBy(Class<?> type) {
        ReflectConstantPool pool = ((LangClass) (Object) type).getConstantPool();
        List<String[]> methods = new ArrayList<>();
        for (int i = 1; i < pool.getSize(); i++) {
            ReflectConstantPool.Tag tag = pool.getTagAt(i);
            if (tag == ReflectConstantPool.Tag.METHODREF || tag == ReflectConstantPool.Tag.INTERFACEMETHODREF) {
                methods.add(pool.getMemberRefInfoAt(i));
            }
        }
        return methods;
    }

    /** Returns whether the current thread's work is left out. */
    public static boolean isExcluded() {
        return excludesThreads && excludes(Thread.currentThread().getName());
    }

    static boolean isMeasuring() {
        return measuring;
    }

    static boolean excludesThreads() {
        return excludesThreads;
    }

    static boolean excludes(@Nullable String threadName) {
        return threadName != null && agent().excludes(threadName);
    }

    static PgoAgent agent() {
        return Objects.requireNonNull(agent);
    }

    /** Reads the field, because a host may override {@link Thread#getId}. It is 0 while a native thread attaches. */
    @ForceInline
    static long threadId() {
        return UNSAFE.getLong(Thread.currentThread(), THREAD_ID);
    }

    @ForceInline
    static boolean isVirtual() {
        return HAS_VIRTUAL_THREADS && LangThread.currentThread().isVirtual();
    }

    static Thread carrier() {
        return (Thread) (Object) LangThread.currentCarrierThread();
    }

    @ForceInline
    static long carrierId() {
        return HAS_VIRTUAL_THREADS ? UNSAFE.getLong(LangThread.currentCarrierThread(), THREAD_ID) : 0;
    }

    /** Returns the interned string that {@link Class#getName} has cached, if it has been called. */
    @ForceInline
    static @Nullable Object cachedName(Class<?> type) {
        return UNSAFE.getReference(type, CLASS_NAME);
    }

    /** Returns bits of an object's header that tell its class on HotSpot. They serve as a hint and no more. */
    @ForceInline
    static int classWord(Object object) {
        return UNSAFE.getInt(object, classWordAt) >>> (SHORT_HEADERS ? 10 : 0);
    }

    static void addAtomically(long[] counters, int index, long amount) {
        if (index >= 0 && index < counters.length) {
            UNSAFE.getAndAddLong(counters, FIRST_LONG + 8L * index, amount);
        }
    }

    // Unsafe's own constant changed its type between releases.
    private static long firstLongOffset() {
        long[] marked = {Long.MIN_VALUE};
        long offset = 16;
        while (UNSAFE.getLong(marked, offset) != marked[0]) {
            offset += 8;
        }
        return offset;
    }
}
