package dev.pgo.benchmarks.collector;

import dev.pgo.benchmarks.collector.Trials.Figure;
import dev.pgo.benchmarks.collector.Trials.Figures;
import dev.pgo.benchmarks.support.Sources;
import dev.pgo.benchmarks.support.Workspace;
import dev.pgo.benchmarks.workloads.ManyThreads;
import dev.pgo.benchmarks.workloads.Runner;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;

/**
 * {@code benchmarks/run collector [COMPARISON] [PART]... [WORKLOAD]... [ROUNDS]}.
 *
 * <p>It compares pgo with JaCoCo, unless the comparison is {@code intellij}, or {@code memory} or {@code jdk} for the
 * cost of that option. The parts are {@code steady cold start threads heap}, by default the first three, and {@code
 * suites}, which compares the outcomes of real test suites. Threads and heap run on the JDK that {@code
 * VIRTUAL_JAVA_HOME} names, if any, and then cover virtual threads too.
 */
public final class Main {
    private static final List<String> PARTS = List.of("steady", "cold", "start", "threads", "heap", "suites");
    private static final List<String> LONG_RUNNING = List.of("jackson-1", "xz", "rhino", "h2", "javalin", "markdown");
    private static final List<String> SHORT_RUNNING = List.of("ecj", "tests");
    private static final int ROUNDS = 5;
    private static final int STARTS = 21;

    private final List<String> args;
    private final Trials trials;
    private final int rounds;

    private Main(List<String> args) throws IOException {
        this.args = args;
        trials = args.contains("jdk")
                ? new Trials(Tool.PGO, Tool.JDK)
                : args.contains("memory")
                        ? new Trials(Tool.PGO, Tool.MEMORY)
                        : new Trials(args.contains("intellij") ? Tool.INTELLIJ : Tool.JACOCO, Tool.PGO);
        rounds = args.stream()
                .filter(arg -> arg.matches("\\d+"))
                .mapToInt(Integer::parseInt)
                .findFirst()
                .orElse(ROUNDS);
    }

    public static void main(String[] args) throws Exception {
        print(
                "Java %s, %d cores, flags %s",
                Runtime.version(), Runtime.getRuntime().availableProcessors(), Trials.FLAGS);
        new Main(List.of(args)).run();
    }

    private void run() throws IOException, InterruptedException {
        List<String> all =
                Stream.concat(LONG_RUNNING.stream(), SHORT_RUNNING.stream()).toList();
        String newer = System.getenv("VIRTUAL_JAVA_HOME");
        String java =
                newer == null ? Workspace.java() : Path.of(newer, "bin", "java").toString();
        for (String part : chosen(PARTS, PARTS.subList(0, 3))) {
            switch (part) {
                case "steady" ->
                    table("Steady state: best iteration", chosen(LONG_RUNNING, LONG_RUNNING), Figure.PRINTED);
                case "cold" -> table("Cold: whole process", chosen(all, all), Figure.WHOLE_PROCESS);
                case "start" -> start();
                case "threads" -> threads(java, newer != null);
                case "heap" -> heap(java, newer != null);
                default -> suites();
            }
        }
    }

    private List<String> chosen(List<String> names, List<String> otherwise) {
        List<String> named = names.stream().filter(args::contains).toList();
        return named.isEmpty() ? otherwise : named;
    }

    private void table(String title, List<String> workloads, Figure figure) throws IOException, InterruptedException {
        print("%n| %s | Plain | %s ÷ plain | %s ÷ %2$s |%n|---|--:|--:|--:|", title, trials.base, trials.subject);
        List<Ratios> rows = new ArrayList<>();
        for (String workload : workloads) {
            Figures times = trials.run(Workspace.java(), program(workload, figure), rounds, figure);
            rows.add(Ratios.of(times.subject(), times.base()));
            print(
                    "| %s | %.2f s | %.2f | %s |",
                    workload, times.plain(), median(times.base()) / times.plain(), rows.get(rows.size() - 1));
        }
        print("| Geometric mean | | | %s |", Ratios.mean(rows));
    }

    private void start() throws IOException, InterruptedException {
        String classes = Workspace.root().resolve("benchmarks/target/classes").toString();
        List<String> empty = List.of("-cp", classes, Runner.class.getName(), "empty", "0");
        Figures times = trials.run(Workspace.java(), empty, STARTS, Figure.WHOLE_PROCESS);
        print(
                "%n| Empty program | Plain | %s | %s | %2$s ÷ %1$s |%n|---|--:|--:|--:|--:|",
                trials.base, trials.subject);
        print(
                "| Start and exit | %.0f ms | %.0f ms | %.0f ms | %s |",
                1000 * times.plain(),
                1000 * median(times.base()),
                1000 * median(times.subject()),
                Ratios.of(times.subject(), times.base()));
    }

    /** The same work is divided among more and more threads. */
    private void threads(String java, boolean virtual) throws IOException, InterruptedException {
        print(
                "%n| Threads | Plain | %s ÷ %s | %1$s ÷ itself on 2 threads |%n|---|--:|--:|--:|",
                trials.subject, trials.base);
        double[] onTwo = null;
        for (String threads : virtual ? List.of("2", "256", "virtual") : List.of("2", "256")) {
            Figures times = trials.run(java, program("jackson-" + threads, Figure.PRINTED), rounds, Figure.PRINTED);
            onTwo = onTwo == null ? times.subject() : onTwo;
            print(
                    "| %s | %.2f s | %s | %s |",
                    threads,
                    times.plain(),
                    Ratios.of(times.subject(), times.base()),
                    threads.equals("2") ? "" : Ratios.of(times.subject(), onTwo));
        }
    }

    private void heap(String java, boolean virtual) throws IOException, InterruptedException {
        print("%n| Live heap | Plain | %s | %s |%n|---|--:|--:|--:|", trials.base, trials.subject);
        for (String kind : virtual ? List.of("platform", "virtual") : List.of("platform")) {
            int count = kind.equals("virtual") ? 1_000_000 : 10_000;
            Figures heap = trials.run(java, main(ManyThreads.class, kind, Integer.toString(count)), 1, Figure.PRINTED);
            print(
                    "| %,d %s threads | %.1f MiB | %.1f MiB | %.1f MiB |",
                    count, kind, heap.plain(), heap.base()[0], heap.subject()[0]);
        }
    }

    private void suites() throws IOException, InterruptedException {
        print("%n| Suite | Tests | Passed | Other outcome under --jdk --memory |%n|---|--:|--:|---|");
        for (Suite suite : Suite.ALL) {
            Set<String> plain = outcomes(suite, Tool.PLAIN);
            Set<String> changed = new TreeSet<>(plain);
            changed.removeAll(outcomes(suite, Tool.JDK_AND_MEMORY));
            print(
                    "| %s | %,d | %,d | %s |",
                    suite.library(),
                    plain.size(),
                    plain.stream().filter(line -> line.contains(" SUCCESSFUL ")).count(),
                    changed.isEmpty() ? "none" : changed);
        }
    }

    private Set<String> outcomes(Suite suite, Tool tool) throws IOException, InterruptedException {
        String output = trials.once(Workspace.java(), tool, suite.program()).output();
        return new TreeSet<>(
                output.lines().filter(line -> line.startsWith("outcome ")).toList());
    }

    private static List<String> program(String workload, Figure figure) throws IOException, InterruptedException {
        if (workload.equals("tests")) {
            return Suite.COLLECTIONS.program();
        }
        String sources = workload.equals("ecj")
                ? Sources.of("org.apache.commons", "commons-math3", "3.6.1").toString()
                : "none";
        if (figure == Figure.WHOLE_PROCESS) {
            return main(Runner.class, workload, "0", sources);
        }
        // The first touch of the heap's pages would otherwise last longer into the slower tool's run.
        return Stream.concat(
                        Stream.of("-XX:+AlwaysPreTouch"),
                        main(Runner.class, workload, secondsToSettle(workload), sources).stream())
                .toList();
    }

    private static List<String> main(Class<?> type, String... arguments) {
        return Stream.concat(
                        Stream.of("-cp", System.getProperty("java.class.path"), type.getName()), Stream.of(arguments))
                .toList();
    }

    /** Long enough for the JIT to finish on two cores, where busy threads starve it. */
    private static String secondsToSettle(String workload) {
        return switch (workload) {
            case "xz" -> "4";
            case "rhino", "markdown" -> "7";
            case "jackson-1" -> "9";
            case "h2", "jackson-256" -> "18";
            case "javalin" -> "28";
            default -> "11";
        };
    }

    private static double median(double[] figures) {
        return StatUtils.percentile(figures, 50);
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private static void print(String format, Object... values) {
        System.out.println(String.format(Locale.ROOT, format, values));
    }
}
