package dev.pgo.benchmarks.workloads;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.nio.charset.StandardCharsets;

/**
 * Stays, and answers each line of its input. {@code jackson SECONDS} and {@code xz SECONDS} give the seconds of the best
 * iteration, and {@code memory} the bytes of live heap and of used metaspace.
 */
public final class OnRequest {
    private OnRequest() {}

    public static void main(String[] args) throws Exception {
        Workload jackson = new JacksonRoundTrip(1, null);
        Workload xz = new XzRoundTrip();
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line = in.readLine(); line != null; line = in.readLine()) {
            String[] words = line.split(" ", -1);
            System.out.println(
                    words[0].equals("memory")
                            ? memory()
                            : best(words[0].equals("xz") ? xz : jackson, Double.parseDouble(words[1])));
        }
    }

    private static double best(Workload workload, double seconds) throws Exception {
        long begun = System.nanoTime();
        long best = Long.MAX_VALUE;
        do {
            long start = System.nanoTime();
            workload.iterate();
            best = Math.min(best, System.nanoTime() - start);
        } while (System.nanoTime() - begun < seconds * 1e9);
        return best / 1e9;
    }

    private static String memory() {
        System.gc();
        long heap = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
        long metaspace = 0;
        for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
            metaspace += pool.getName().equals("Metaspace") ? pool.getUsage().getUsed() : 0;
        }
        return heap + " " + metaspace;
    }
}
