package dev.pgo.collector.internal.agent;

import dev.pgo.collector.internal.jdk.MiscTerminatingThreadLocal;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.AbstractCollection;
import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;

/** Heap that is set aside, so that a host which dies of a leak can still shut down and have its profile written. */
final class HeapReserve {
    private static final long MOST = Runtime.getRuntime().maxMemory();

    /** G1 hands out whole regions. An array of this size fills a region by itself, so freeing it frees a region. */
    private static final int PIECE = (int) Math.min(32 << 20, Math.max(1 << 20, MOST / 2048)) - 64;

    private static final long BASE = 2 << 20;
    private static final int PER_CLASS_FILE_BYTE = 1;
    private static final int LARGEST_SHARE = 16;

    /**
     * When the main thread has ended, the JVM needs a new thread object to run shutdown hooks, and runs none if it gets
     * none. This piece belongs to the main thread, so its end makes room for that object.
     */
    private static final ThreadLocal<byte[]> UNTIL_MAIN_ENDS = new ThreadLocal<>();

    private static final List<byte[]> PIECES = new ArrayList<>();
    private static long wanted;

    private HeapReserve() {}

    /** Called on the main thread. */
    static synchronized void keep() {
        UNTIL_MAIN_ENDS.set(new byte[PIECE]);
        if (Runtime.version().feature() == 17) {
            freeAsMainBeginsToEnd();
        }
        wanted = BASE;
        grow(0);
        preloadForUncaughtErrors();
    }

    /** Java 17 walks this set before it clears a thread's locals, and stops there if it cannot make the iterator. */
    private static void freeAsMainBeginsToEnd() {
        Collection<Object> locals = MiscTerminatingThreadLocal.REGISTRY.get();
        MiscTerminatingThreadLocal.REGISTRY.set(new AbstractCollection<>() {
            @Override
            public Iterator<Object> iterator() {
                UNTIL_MAIN_ENDS.remove();
                return locals.iterator();
            }

            @Override
            public boolean add(Object local) {
                return locals.add(local);
            }

            @Override
            public boolean remove(Object local) {
                return locals.remove(local);
            }

            @Override
            public int size() {
                return locals.size();
            }
        });
    }

    /** Loads the classes that printing an error and shutting down need. With an agent present, the JVM prints a failed assertion for each class that it loads while the heap is full. */
    private static void preloadForUncaughtErrors() {
        new Throwable().printStackTrace(new PrintStream(OutputStream.nullOutputStream()));
        Iterator<Object> unused = new IdentityHashMap<>(1).keySet().iterator();
    }

    /** Adds what writing the records of one more class will take, if a reserve is kept. */
    static synchronized void grow(int classFileBytes) {
        if (wanted == 0) {
            return;
        }
        wanted = Math.min(MOST / LARGEST_SHARE, wanted + (long) PER_CLASS_FILE_BYTE * classFileBytes);
        try {
            while ((long) PIECES.size() * PIECE < wanted - PIECE / 2) {
                PIECES.add(new byte[PIECE]);
            }
        } catch (OutOfMemoryError e) {
            wanted = 0;
        }
    }

    static synchronized void release() {
        wanted = 0;
        PIECES.clear();
        UNTIL_MAIN_ENDS.remove();
    }
}
