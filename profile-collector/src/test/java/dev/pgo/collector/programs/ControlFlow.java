package dev.pgo.collector.programs;

import java.util.ArrayList;
import java.util.List;

/** Each "runs N" comment gives, by arithmetic, the count of the first block that starts on its line. */
public final class ControlFlow {
    private static final Object LOCK = new Object();
    private static int sink;

    static class Base {
        Base(int i) { // runs 75
            failIf(i % 5 == 0);
        }
    }

    static final class Derived extends Base {
        Derived(int i) {
            super(i % 2 == 0 ? failIf(i % 4 == 0) + i : i); // runs 100
            if (i > 50) {
                sink++; // runs 30
            }
        }
    }

    interface Shape {
        int sides(int a, long b, double c);
    }

    record Triangle() implements Shape {
        @Override
        public int sides(int a, long b, double c) {
            return failIf(a == 1); // runs 30
        }
    }

    record Square() implements Shape {
        @Override
        public int sides(int a, long b, double c) {
            return 4; // runs 60
        }
    }

    private ControlFlow() {}

    static int failIf(boolean condition) {
        if (condition) {
            throw new IllegalStateException();
        }
        return 0;
    }

    static void loops() {
        for (int i = 0; i < 10; i++) {
            for (int j = 0; j < i; j++) {
                if (j % 2 == 0) { // runs 45
                    continue; // runs 25
                }
                sink++; // runs 20
            }
        }
        int k = 0;
        do {
            k += 3; // runs 34
        } while (k < 100);
    }

    static void switches(int i) {
        switch (i % 5) {
            case 0, 1 -> sink++; // runs 40
            case 2 -> sink--; // runs 20
            default -> sink += 2; // runs 40
        }
        switch (i * i) {
            case 0, 100, 2500 -> sink++; // runs 3
            case 7 -> sink--; // runs 0
            default -> sink += 2; // runs 97
        }
    }

    static void midBlock(int i) {
        if (i % 2 == 0) {
            failIf(i % 10 == 0); // runs 50
            sink += 100 / (i % 4);
        }
        sink++; // runs 70
    }

    static void cleansUp(int i) {
        try {
            failIf(i % 4 == 0); // runs 100
            if (i % 4 == 1) {
                throw new ArithmeticException(); // runs 25
            }
        } catch (IllegalStateException e) { // runs 25
            sink++;
        } finally {
            sink++;
        }
        sink++; // runs 75
    }

    static void locked(int i) {
        synchronized (LOCK) {
            while (i % 3 != 0) {
                i++; // runs 99
            }
            failIf(i == 99); // runs 100
        }
        sink++; // runs 97
    }

    static void receivers(int i) {
        Shape shape = i < 30 ? new Triangle() : i < 90 ? new Square() : null;
        sink += shape.sides(i, 2, 3);
    }

    static void threaded(int i) {
        if (i % 4 == 0) { // runs 1600000
            failIf(i % 40_000 == 0); // runs 400000
        }
        receive(i % 2 == 0 ? "" : LOCK); // runs 1599952
    }

    static boolean receive(Object any) {
        return any.equals(LOCK);
    }

    static void attempt(Runnable action) {
        try {
            action.run();
        } catch (RuntimeException e) {
            sink++;
        }
    }

    public static void main(String[] args) throws InterruptedException {
        loops();
        for (int n = 0; n < 100; n++) {
            int i = n;
            switches(i);
            attempt(() -> midBlock(i));
            attempt(() -> cleansUp(i));
            attempt(() -> locked(i));
            attempt(() -> receivers(i));
            attempt(() -> sink += new Derived(i).hashCode());
        }
        List<Thread> threads = new ArrayList<>();
        for (int t = 0; t < 16; t++) {
            threads.add(new Thread(() -> {
                for (int n = 0; n < 100_000; n++) {
                    int i = n;
                    attempt(() -> threaded(i));
                }
            }));
        }
        threads.forEach(Thread::start);
        for (Thread thread : threads) {
            thread.join();
        }
        if (args.length == 0) {
            System.exit(0); // runs 1
        }
        System.out.println(sink); // runs 0
    }
}
