package dev.pgo.benchmarks.gate;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.pgo.benchmarks.support.Workspace;
import dev.pgo.format.internal.name.MethodName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * {@code benchmarks/run gate [--untimed]}: puts each change through {@code pgo diff --max-work-growth 5},
 * with one run a side, and times it without the agent. It fails if a verdict, or the method named first, is wrong.
 */
public final class Main {
    private static final int JVMS = 5;
    private static final double SECONDS = 0.8;

    private final boolean timed;
    private final Map<String, Build> bases = new HashMap<>();

    private Main(List<String> arguments) {
        timed = !arguments.contains("--untimed");
    }

    public static void main(String[] args) throws Exception {
        Main benchmark = new Main(List.of(args));
        System.out.println("| Change | Kind | Work | Time | Gate | Named first |\n|---|---|--:|--:|---|---|");
        List<String> wrong = new ArrayList<>();
        List<Change> changes = Change.all();
        for (int i = 0; i < changes.size(); i++) {
            if (!benchmark.judge(changes.get(i), "change-" + i)) {
                wrong.add(changes.get(i).title());
            }
        }
        System.out.println("\nWrong: " + (wrong.isEmpty() ? "none" : String.join("; ", wrong)));
        System.exit(wrong.isEmpty() ? 0 : 1);
    }

    /** Prints a change's row, and returns whether the gate did what it should. */
    private boolean judge(Change change, String name) throws IOException, InterruptedException {
        Build base = base(change.program());
        Build head = Build.of(change, name);
        if (!head.time(0).result().equals(base.time(0).result())) {
            throw new IllegalStateException(change.title() + " changes the program's result");
        }
        Path report = head.folder().resolve("diff.json");
        int status = new ProcessBuilder(
                        Workspace.pgo(),
                        "diff",
                        base.profile(),
                        head.profile(),
                        "--max-work-growth",
                        "5",
                        "-o",
                        report.toString())
                .redirectError(head.folder().resolve("gate.txt").toFile())
                .start()
                .waitFor();
        if (status > 1) {
            throw new IOException(Files.readString(head.folder().resolve("gate.txt")));
        }
        JsonNode work = new ObjectMapper().readTree(report.toFile()).get("work");
        MethodName first = MethodName.of(work.at("/origins/0/name").asText());
        System.out.printf(
                Locale.ROOT,
                "| %s | %s | %.2f× | %s | %s | %s |%n",
                change.title(),
                change.kind().name().toLowerCase(Locale.ROOT),
                work.get("ratio").asDouble(),
                timed ? String.format(Locale.ROOT, "%.2f×", slowdown(base, head)) : "",
                status == 0 ? "passes" : "fails",
                status == 0 ? "" : "`" + first.simpleOwner() + "." + first.simpleName() + "`");
        return switch (change.kind()) {
            case REGRESSION -> status == 1 && first.matches(change.culprit());
            case HARMLESS, UPGRADE -> status == 0;
            case UNSEEN -> true;
        };
    }

    private Build base(String program) throws IOException, InterruptedException {
        if (!bases.containsKey(program)) {
            bases.put(program, Build.of(Change.none(program), program));
        }
        return bases.get(program);
    }

    /** The two take turns, since a machine's speed drifts. */
    private static double slowdown(Build base, Build head) throws IOException, InterruptedException {
        double before = Double.POSITIVE_INFINITY;
        double after = Double.POSITIVE_INFINITY;
        for (int i = 0; i < JVMS; i++) {
            before = Math.min(before, base.time(SECONDS).seconds());
            after = Math.min(after, head.time(SECONDS).seconds());
        }
        return after / before;
    }
}
