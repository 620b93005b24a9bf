package dev.pgo.collector.programs;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;

/** Hosts that fill their heap. The argument says what they do then. */
public final class Leaks {
    private static Object[] leak;
    static int sink;

    private Leaks() {}

    static void fill() {
        while (true) {
            leak = new Object[] {leak, new byte[200]};
        }
    }

    /** Leaves no room for the smallest object. */
    static void fillAndCatch() {
        try {
            fill();
        } catch (OutOfMemoryError e) {
            try {
                while (true) {
                    leak = new Object[] {leak};
                }
            } catch (OutOfMemoryError again) {
                sink++;
            }
        }
    }

    static void cold(Object receiver) {
        sink += receiver.hashCode() + new Leaks[0].length;
    }

    static void firstTime(Object receiver) {
        sink += receiver.hashCode();
    }

    static void afterwards() {
        sink++;
    }

    private static void survive() {
        GarbageCollectorMXBean[] collectors =
                ManagementFactory.getGarbageCollectorMXBeans().toArray(new GarbageCollectorMXBean[0]);
        Object receiver = new Object();
        cold(receiver);
        collections(collectors);
        fillAndCatch();
        long before = collections(collectors);
        for (int i = 0; i < 1000; i++) {
            firstTime(receiver);
        }
        long during = collections(collectors) - before;
        leak = null;
        System.gc();
        afterwards();
        System.out.print(during);
    }

    private static long collections(GarbageCollectorMXBean[] collectors) {
        long count = 0;
        for (GarbageCollectorMXBean collector : collectors) {
            count += collector.getCollectionCount();
        }
        return count;
    }

    public static void main(String[] args) throws Exception {
        if (args.length > 1) {
            Libraries.main(new String[] {args[1]});
        }
        switch (args[0]) {
            case "survive" -> survive();
            case "die" -> fill();
            case "return" -> fillAndCatch();
            case "exit" -> {
                Runtime runtime = Runtime.getRuntime();
                fillAndCatch();
                runtime.exit(3);
            }
            case "worker" -> new Thread(Leaks::fill).start();
            default -> throw new IllegalArgumentException(args[0]);
        }
    }
}
