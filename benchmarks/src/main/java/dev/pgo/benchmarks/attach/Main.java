package dev.pgo.benchmarks.attach;

import dev.pgo.benchmarks.support.Child;
import dev.pgo.benchmarks.support.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.FutureTask;

/**
 * {@code benchmarks/run attach [WINDOWS [JAVA_HOME]]}. Takes windows of a busy JVM, 50 by default, and prints its memory
 * on the way. Then it runs the same work in that JVM and in two that were never attached, whose ratio shows the noise.
 */
public final class Main {
    private static final List<String> WORKLOADS = List.of("jackson", "xz");
    private static final int STEPS = 5;
    private static final int ROUNDS = 11;
    private static final double WARM_SECONDS = 5;
    private static final double ROUND_SECONDS = 1;

    private Main() {}

    public static void main(String[] args) throws Exception {
        int windows = args.length > 0 ? Integer.parseInt(args[0]) : 50;
        String java = args.length > 1 ? Path.of(args[1], "bin", "java").toString() : Workspace.java();
        try (Resident attached = new Resident(java);
                Resident plain = new Resident(java);
                Resident twin = new Resident(java)) {
            warm(attached);
            System.out.println("| Windows | Heap, MB | Metaspace, MB |\n|--:|--:|--:|");
            for (int step = 0, taken = 0; step <= STEPS; step++) {
                int due = windows * step / STEPS;
                take(attached, due - taken);
                taken = due;
                double[] memory = attached.memory();
                System.out.printf(Locale.ROOT, "| %d | %.1f | %.1f |%n", taken, memory[0], memory[1]);
            }
            compare(List.of(attached, plain, twin));
        }
    }

    private static void warm(Resident jvm) throws IOException {
        for (String workload : WORKLOADS) {
            jvm.run(workload, WARM_SECONDS);
        }
    }

    private static void take(Resident jvm, int windows) throws Exception {
        if (windows == 0) {
            return;
        }
        List<String> command = List.of(
                Workspace.pgo(),
                "collect",
                "--pid",
                Long.toString(jvm.pid()),
                "--duration",
                "100ms",
                "--repeat",
                Integer.toString(windows),
                "-o",
                Workspace.scratch("attach").toString());
        FutureTask<Child> pgo = new FutureTask<>(() -> Child.run(command));
        new Thread(pgo).start();
        for (int i = 0; !pgo.isDone(); i++) {
            jvm.run(WORKLOADS.get(i % WORKLOADS.size()), 0);
        }
        pgo.get();
    }

    private static void compare(List<Resident> jvms) throws IOException {
        for (Resident jvm : jvms) {
            warm(jvm);
        }
        System.out.println(
                "\n| Workload | Time after the windows / never attached | Never attached / its twin |\n|---|--:|--:|");
        for (String workload : WORKLOADS) {
            double[][] seconds = new double[jvms.size()][ROUNDS];
            for (int round = 0; round < ROUNDS; round++) {
                for (int turn = 0; turn < jvms.size(); turn++) {
                    int jvm = (round + turn) % jvms.size();
                    seconds[jvm][round] = jvms.get(jvm).run(workload, ROUND_SECONDS);
                }
            }
            double plain = median(seconds[1]);
            System.out.printf(
                    Locale.ROOT,
                    "| %s | %.2f | %.2f |%n",
                    workload,
                    median(seconds[0]) / plain,
                    plain / median(seconds[2]));
        }
    }

    private static double median(double[] values) {
        return Arrays.stream(values).sorted().toArray()[values.length / 2];
    }
}
