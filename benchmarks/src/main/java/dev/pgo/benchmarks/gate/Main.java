package dev.pgo.benchmarks.gate;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.pgo.benchmarks.support.Workspace;
import dev.pgo.format.name.MethodName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * {@code benchmarks/run gate [--untimed] [--no-jdk]}: puts each change through {@code pgo diff --max-work-growth 5},
 * with one run a side, and times it without the agent. It fails if a verdict, or the method named first, is wrong.
 */
public final class Main {
    private static final int JVMS = 2;
    private static final double SECONDS = 0.8;

    private final boolean timed;
    private final List<String> options;
    private final Map<String, Base> bases = new HashMap<>();

    private record Base(Build build, Build.Timing timing) {}

    private Main(List<String> arguments) {
        timed = !arguments.contains("--untimed");
        options = arguments.contains("--no-jdk") ? List.of() : List.of("--jdk");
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
        Base base = base(change.program());
        Build head = Build.of(change, name, options);
        Build.Timing timing = time(head);
        if (!timing.result().equals(base.timing.result())) {
            throw new IllegalStateException(change.title() + " changes the program's result");
        }
        Path report = head.folder().resolve("diff.json");
        int status = new ProcessBuilder(
                        Workspace.pgo(),
                        "diff",
                        base.build.profile(),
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
                timed ? String.format(Locale.ROOT, "%.2f×", timing.seconds() / base.timing.seconds()) : "",
                status == 0 ? "passes" : "fails",
                status == 0 ? "" : "`" + first.simpleOwner() + "." + first.simpleName() + "`");
        return switch (change.kind()) {
            case REGRESSION -> status == 1 && first.matches(change.culprit());
            case HARMLESS, UPGRADE -> status == 0;
            case UNSEEN -> true;
        };
    }

    private Base base(String program) throws IOException, InterruptedException {
        Base base = bases.get(program);
        if (base == null) {
            Build build = Build.of(Change.none(program), program, options);
            base = new Base(build, time(build));
            bases.put(program, base);
        }
        return base;
    }

    private Build.Timing time(Build build) throws IOException, InterruptedException {
        return timed ? build.time(JVMS, SECONDS) : build.time(1, 0);
    }
}
