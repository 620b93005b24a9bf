package dev.pgo.collector.programs;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;

/** Work on many threads. The first argument picks the scene. */
@SuppressWarnings({"ThreadPriorityCheck", "UnnecessaryStringBuilder"})
public final class Threads {
    private Threads() {}

    static int work(int i, CharSequence text) {
        if (i % 4 == 0) {
            // A virtual thread may come back on another carrier.
            Thread.yield();
        }
        return text.length();
    }

    static void task(int rounds) {
        for (int i = 0; i < rounds; i++) {
            work(i, i % 2 == 0 ? "" : new StringBuilder());
        }
    }

    static void measured() {
        task(4);
    }

    static void together(int count, Runnable task) throws InterruptedException {
        CountDownLatch started = new CountDownLatch(count);
        List<Thread> threads = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            threads.add(new Thread(() -> {
                started.countDown();
                try {
                    started.await();
                } catch (InterruptedException e) {
                    throw new AssertionError(e);
                }
                task.run();
            }));
        }
        threads.forEach(Thread::start);
        for (Thread thread : threads) {
            thread.join();
        }
    }

    static void stream(Executor threads, int count) throws InterruptedException {
        Semaphore room = new Semaphore(50);
        for (int i = 0; i < count; i++) {
            room.acquire();
            threads.execute(() -> {
                task(4);
                room.release();
            });
        }
        room.acquire(50);
    }

    static void noisy() throws InterruptedException {
        Thread timer = new Thread(() -> task(1000), "timer-1");
        Thread renamed = new Thread(() -> {
            Thread.currentThread().setName("timer-2");
            task(1000);
        });
        timer.start();
        timer.join();
        renamed.start();
        task(8);
        renamed.join();
        together(20, () -> task(4));
    }

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "together" -> together(Integer.parseInt(args[1]), () -> task(4000));
            case "shortLived" -> stream(task -> new Thread(task).start(), 10_000);
            case "virtual" ->
                stream(
                        (Executor) Executors.class
                                .getMethod("newVirtualThreadPerTaskExecutor")
                                .invoke(null),
                        1_000_000);
            case "noisy" -> noisy();
            case "phases" -> {
                together(4, () -> task(100));
                together(4, () -> {
                    for (int i = 0; i < 500; i++) {
                        measured();
                    }
                });
            }
            case "slow" -> {
                task(4);
                Thread.sleep(Long.parseLong(args[1]));
                measured();
            }
            default -> throw new IllegalArgumentException(args[0]);
        }
    }
}
