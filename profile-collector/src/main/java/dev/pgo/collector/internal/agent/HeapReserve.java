package dev.pgo.collector.internal.agent;

import java.util.ArrayList;
import java.util.List;

/** Heap that is set aside, so that a host which dies of a leak can still shut down and have its profile written. */
final class HeapReserve {
    private static final long MOST = Runtime.getRuntime().maxMemory();

    /** G1 hands out whole regions. An array of this size takes one to itself, and so gives one back. */
    private static final int PIECE = (int) Math.min(32 << 20, Math.max(1 << 20, MOST / 2048)) - 64;

    private static final long BASE = 2 << 20;
    private static final int PER_CLASS_FILE_BYTE = 1;
    private static final int LARGEST_SHARE = 16;

    /**
     * When the main thread has ended, the JVM needs a new thread object to run shutdown hooks, and runs none if it gets
     * none. This piece is freed by that very end.
     */
    private static final ThreadLocal<byte[]> UNTIL_MAIN_ENDS = new ThreadLocal<>();

    private static final List<byte[]> PIECES = new ArrayList<>();
    private static long wanted;

    private HeapReserve() {}

    /** Called on the main thread. */
    static synchronized void keep() {
        UNTIL_MAIN_ENDS.set(new byte[PIECE]);
        wanted = BASE;
        grow(0);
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
