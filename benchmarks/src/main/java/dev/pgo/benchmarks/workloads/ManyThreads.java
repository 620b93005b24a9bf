package dev.pgo.benchmarks.workloads;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;

/**
 * Parses a little JSON on each of many short-lived threads: {@code ManyThreads platform|virtual COUNT}. Prints the most
 * heap, in MiB, that was live at any of twenty full collections.
 */
public final class ManyThreads {
    private static final int SAMPLES = 20;

    private ManyThreads() {}

    public static void main(String[] args) throws Exception {
        boolean virtual = args[0].equals("virtual");
        int count = Integer.parseInt(args[1]);
        int atOnce = virtual ? 10_000 : 100;
        Executor threads = virtual
                ? (Executor) Executors.class
                        .getMethod("newVirtualThreadPerTaskExecutor")
                        .invoke(null)
                : task -> new Thread(task).start();
        ObjectMapper mapper = new ObjectMapper();
        Semaphore room = new Semaphore(atOnce);
        long most = 0;
        for (int i = 1; i <= count; i++) {
            room.acquire();
            threads.execute(() -> {
                try {
                    mapper.writeValueAsString(mapper.readTree("{\"a\": [1, 2.5, \"three\"], \"b\": null}"));
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                } finally {
                    room.release();
                }
            });
            if (i % (count / SAMPLES) == 0) {
                ManagementFactory.getMemoryMXBean().gc();
                most = Math.max(
                        most,
                        ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed());
            }
        }
        room.acquire(atOnce);
        System.out.println("result 0 " + most / (double) (1 << 20));
    }
}
