package dev.pgo.collector.programs;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;

/** Allocates on the heap, and prints the bytes that the JVM itself charged for each method. */
public final class Allocations {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    public static volatile Object kept;

    record Point(long x, int y) {}

    private Allocations() {}

    static void objects(int i) {
        kept = new Point(i, i);
        kept = new byte[i];
        kept = new long[i % 3];
        kept = new String[i];
    }

    static void nested(int i) {
        kept = new int[3][i % 2][];
        kept = new short[2][5];
    }

    static void fails(int i) {
        kept = new int[i - 10];
        kept = new Point(i, i);
    }

    static void counted(int i, CharSequence text) {
        for (int j = 0; j < i % 5; j++) {
            kept = text.length() > j ? text : null;
        }
    }

    static void direct() {
        kept = ByteBuffer.allocateDirect(80);
    }

    private static void run(Runnable work) {
        work.run();
    }

    private static void charge(String name, Runnable work) {
        run(work);
        long before = THREADS.getCurrentThreadAllocatedBytes();
        run(work);
        long bytes = THREADS.getCurrentThreadAllocatedBytes() - before;
        System.out.println(name + " " + bytes);
    }

    public static void main(String[] args) throws InterruptedException {
        charge("objects", () -> {
            for (int i = 0; i < 50; i++) {
                objects(i);
            }
        });
        charge("nested", () -> {
            for (int i = 0; i < 50; i++) {
                nested(i);
            }
        });
        CharSequence[] texts = {"ab", CharBuffer.allocate(3), CharBuffer.wrap("")};
        Runnable loop = () -> {
            for (int i = 0; i < 1000; i++) {
                counted(i, texts[i % 3]);
            }
        };
        charge("owner", loop);
        Thread other = new Thread(() -> charge("other", loop));
        other.start();
        other.join();
        for (int i = 0; i < 30; i++) {
            try {
                fails(i);
            } catch (NegativeArraySizeException e) {
                direct();
            }
        }
    }
}
