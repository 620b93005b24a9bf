package dev.pgo.collector.programs;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Calls of the JDK whose cost can be worked out. It prints the bytes that the JVM says {@link #allocates} took. */
@SuppressWarnings("ReturnValueIgnored")
public final class JdkCharges {
    public static final int TASKS = 200;

    private static final ArrayList<String> LIST = new ArrayList<>(Collections.nCopies(100, "x"));
    private static final int[] ARRAY = new int[4000];

    private static long sum;

    private JdkCharges() {}

    public static void main(String[] args) throws Exception {
        copies();
        withIdleCallback(text -> {});
        withBusyCallback(JdkCharges::busy);
        loadsAndLinks();
        catches("x");
        try {
            letsThrough("x");
        } catch (NumberFormatException e) {
            sum++;
        }
        Unmeasured.size();
        throughUnmeasured();
        onThreads();
        allocates();
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        Timestamp.valueOf("2026-01-02 03:04:05.6").toString();
        threads.getCurrentThreadAllocatedBytes();
        begin();
        long before = threads.getCurrentThreadAllocatedBytes();
        allocates();
        System.out.println(threads.getCurrentThreadAllocatedBytes() - before);
        dates();
    }

    static void begin() {}

    static void copies() {
        System.arraycopy(ARRAY, 0, ARRAY, 1, 2000);
        sum += ARRAY.clone().length;
    }

    static void withIdleCallback(Consumer<String> callback) {
        LIST.forEach(callback);
    }

    static void withBusyCallback(Consumer<String> callback) {
        LIST.forEach(callback);
    }

    static void busy(String text) {
        sum += LIST.size();
    }

    static void loadsAndLinks() {
        Runnable lambda = () -> sum += new Fresh().value;
        lambda.run();
        sum += LIST.size();
    }

    static void catches(String text) {
        try {
            Integer.parseInt(text);
        } catch (NumberFormatException e) {
            sum++;
        }
    }

    static void letsThrough(String text) {
        Integer.parseInt(text);
    }

    static void throughUnmeasured() {
        Unmeasured.size();
    }

    /** The threads are virtual where the JDK has such. Each ends by being interrupted. */
    static void onThreads() throws Exception {
        ExecutorService pool = Runtime.version().feature() < 21
                ? Executors.newCachedThreadPool()
                : (ExecutorService) Executors.class
                        .getMethod("newVirtualThreadPerTaskExecutor")
                        .invoke(null);
        for (int i = 0; i < TASKS; i++) {
            pool.execute(() -> {
                try {
                    Thread.sleep(Long.MAX_VALUE);
                } catch (InterruptedException e) {
                    task();
                }
            });
        }
        pool.shutdownNow();
        pool.awaitTermination(1, TimeUnit.MINUTES);
    }

    static void task() {
        for (int i = 0; i < 50; i++) {
            LIST.size();
        }
    }

    static void allocates() {
        Map<Integer, String> map = new HashMap<>();
        List<Long> list = new ArrayList<>();
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < 1000; i++) {
            map.put(i, Integer.toString(i).concat("!"));
            list.add(1000L * i);
            text.append(i);
        }
        sum += text.toString().toCharArray().length + list.toArray().length + map.size();
    }

    static void dates() {
        for (int i = 1; i < 29; i++) {
            sum += Timestamp.valueOf("2026-2-" + i + " 1:02:03." + i * i * i)
                    .toString()
                    .length();
        }
    }

    static final class Fresh {
        int value = 1;
    }

    static final class Unmeasured {
        private Unmeasured() {}

        static void size() {
            sum += LIST.size();
        }
    }
}
