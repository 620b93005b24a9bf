package dev.pgo.benchmarks.collector;

import dev.pgo.benchmarks.collector.Trials.Figure;
import dev.pgo.benchmarks.support.Sources;
import dev.pgo.benchmarks.support.Workspace;
import dev.pgo.benchmarks.workloads.ManyThreads;
import dev.pgo.benchmarks.workloads.Runner;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/**
 * {@code benchmarks/run collector [steady] [cold] [start] [threads]}, by default all four. The threads part runs virtual
 * threads too if {@code VIRTUAL_JAVA_HOME} names a JDK 21 or newer.
 */
public final class Main {
    private static final List<String> STEADY =
            List.of("jackson-1", "jackson-2", "jackson-8", "jackson-pool", "xz", "rhino", "h2");
    private static final List<Tool> ALL = List.of(Tool.values());

    /** The two tools that the targets compare run three times as often as the others. */
    private static final List<Tool> ROUND = List.of(
            Tool.JACOCO,
            Tool.PGO,
            Tool.PLAIN,
            Tool.PGO,
            Tool.JACOCO,
            Tool.INTELLIJ,
            Tool.JACOCO,
            Tool.PGO,
            Tool.PGO_MEMORY);

    private Main() {}

    public static void main(String[] args) throws Exception {
        List<String> parts = args.length == 0 ? List.of("steady", "cold", "start", "threads") : List.of(args);
        Trials trials = new Trials();
        print(
                "Java %s, %d cores, flags %s",
                Runtime.version(), Runtime.getRuntime().availableProcessors(), Trials.FLAGS);
        if (parts.contains("steady")) {
            table(trials, "Steady state: best iteration", STEADY, Figure.PRINTED);
        }
        if (parts.contains("cold")) {
            List<String> workloads = new ArrayList<>(STEADY);
            workloads.add("ecj");
            table(trials, "Cold: whole process, one iteration", workloads, Figure.WHOLE_PROCESS);
        }
        if (parts.contains("start")) {
            start(trials);
        }
        if (parts.contains("threads")) {
            print("%n| Live heap | Plain | pgo | Added |%n|---|--:|--:|--:|");
            threads(trials, Workspace.java(), "platform", 10_000);
            String newer = System.getenv("VIRTUAL_JAVA_HOME");
            if (newer != null) {
                threads(trials, Path.of(newer, "bin", "java").toString(), "virtual", 1_000_000);
            }
        }
    }

    private static void table(Trials trials, String title, List<String> workloads, Figure figure)
            throws IOException, InterruptedException {
        print("%n| %s | Plain | JaCoCo | IntelliJ | pgo | **pgo ÷ JaCoCo** | `--memory` ÷ pgo |", title);
        print("|---|--:|--:|--:|--:|--:|--:|");
        double[] means = {1, 1, 1, 1, 1};
        for (String workload : workloads) {
            String seconds = figure == Figure.WHOLE_PROCESS ? "0" : secondsToSettle(workload);
            List<String> program = new ArrayList<>(List.of(Runner.class.getName(), workload, seconds));
            if (workload.equals("ecj")) {
                program.add(Sources.of("org.apache.commons", "commons-math3", "3.6.1")
                        .toString());
            }
            Map<Tool, Double> times = trials.run(Workspace.java(), program, ROUND, 1, figure);
            double[] ratios = {
                ratio(times, Tool.JACOCO, Tool.PLAIN),
                ratio(times, Tool.INTELLIJ, Tool.PLAIN),
                ratio(times, Tool.PGO, Tool.PLAIN),
                ratio(times, Tool.PGO, Tool.JACOCO),
                ratio(times, Tool.PGO_MEMORY, Tool.PGO)
            };
            row(workload, String.format(Locale.ROOT, "%.2f s", of(times, Tool.PLAIN)), ratios);
            for (int i = 0; i < means.length; i++) {
                means[i] *= Math.pow(ratios[i], 1.0 / workloads.size());
            }
        }
        row("Geometric mean", "", means);
    }

    /** Long enough for the JIT to finish on two cores, where busy threads starve it. */
    private static String secondsToSettle(String workload) {
        return switch (workload) {
            case "xz" -> "4";
            case "rhino" -> "7";
            case "jackson-1" -> "9";
            case "jackson-8", "h2" -> "18";
            default -> "11";
        };
    }

    private static void row(String name, String plain, double[] r) {
        print("| %s | %s | %.2f× | %.2f× | %.2f× | **%.2f** | %.2f |", name, plain, r[0], r[1], r[2], r[3], r[4]);
    }

    private static void start(Trials trials) throws IOException, InterruptedException {
        List<String> program = List.of(Runner.class.getName(), "empty", "0");
        Map<Tool, Double> times = trials.run(Workspace.java(), program, ALL, 21, Figure.WHOLE_PROCESS);
        double plain = of(times, Tool.PLAIN);
        print("%n| Empty program | Plain | JaCoCo | IntelliJ | pgo |%n|---|--:|--:|--:|--:|");
        print(
                "| Start and exit | %.0f ms | +%.0f ms | +%.0f ms | +%.0f ms |",
                1000 * plain,
                1000 * (of(times, Tool.JACOCO) - plain),
                1000 * (of(times, Tool.INTELLIJ) - plain),
                1000 * (of(times, Tool.PGO) - plain));
    }

    private static void threads(Trials trials, String java, String kind, int count)
            throws IOException, InterruptedException {
        List<String> program = List.of(ManyThreads.class.getName(), kind, Integer.toString(count));
        Map<Tool, Double> heap = trials.run(java, program, List.of(Tool.PLAIN, Tool.PGO), 1, Figure.PRINTED);
        double plain = of(heap, Tool.PLAIN);
        double ours = of(heap, Tool.PGO);
        print("| %,d %s threads | %.1f MiB | %.1f MiB | %.1f MiB |", count, kind, plain, ours, ours - plain);
    }

    private static double ratio(Map<Tool, Double> figures, Tool tool, Tool base) {
        return of(figures, tool) / of(figures, base);
    }

    private static double of(Map<Tool, Double> figures, Tool tool) {
        return Objects.requireNonNull(figures.get(tool));
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private static void print(String format, Object... values) {
        System.out.println(String.format(Locale.ROOT, format, values));
    }
}
