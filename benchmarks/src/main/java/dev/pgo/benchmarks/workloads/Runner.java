package dev.pgo.benchmarks.workloads;

import java.nio.file.Path;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * Runs a workload for a number of seconds, and at least once: {@code Runner NAME SECONDS [ARGUMENT]}. Prints the digest
 * of its result and the seconds of its best iteration.
 */
public final class Runner {
    private Runner() {}

    public static void main(String[] args) throws Exception {
        Workload workload = create(args[0], args.length > 2 ? args[2] : "");
        long end = System.nanoTime() + (long) (Double.parseDouble(args[1]) * 1e9);
        long best = Long.MAX_VALUE;
        long digest;
        do {
            long start = workload.nanos();
            digest = workload.iterate();
            best = Math.min(best, workload.nanos() - start);
        } while (System.nanoTime() < end);
        System.out.println("result " + digest + " " + best / 1e9);
        System.exit(0);
    }

    private static Workload create(String name, String argument) throws Exception {
        return switch (name) {
            case "jackson-1" -> new JacksonRoundTrip(1, null);
            case "jackson-2" -> new JacksonRoundTrip(2, Executors.newFixedThreadPool(2));
            case "jackson-256" -> new JacksonRoundTrip(256, Executors.newFixedThreadPool(256));
            case "jackson-virtual" ->
                new JacksonRoundTrip(256, (ExecutorService) Executors.class
                        .getMethod("newVirtualThreadPerTaskExecutor")
                        .invoke(null));
            case "javalin" -> new JavalinOrders();
            case "markdown" -> new MarkdownPages();
            case "xz" -> new XzRoundTrip();
            case "rhino" -> new RhinoScript();
            case "h2" -> new H2Orders(argument.equals("reports"));
            case "ecj" -> new EcjCompile(Path.of(argument));
            case "empty" -> () -> 0;
            default -> throw new IllegalArgumentException("no workload is named " + name);
        };
    }
}
