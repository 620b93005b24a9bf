package dev.pgo.benchmarks.fleet;

import dev.pgo.benchmarks.support.Child;
import dev.pgo.benchmarks.support.Workspace;
import dev.pgo.interop.ProfileOutput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** A diff, a quiet night and {@code stability} on 14 days of a large program. */
final class Browser {
    private static final String PEER = "llvm-profdata-22";
    private static final int FUNCTIONS = Integer.getInteger("pgo.functions", 500_000);
    private static final int ROUNDS = Integer.getInteger("pgo.rounds", 3);
    private static final int DAYS = 14;

    private Browser() {}

    private interface Days {
        void write(int day, Path file) throws IOException, InterruptedException;
    }

    static void generated(Results results) throws IOException, InterruptedException {
        Synthetic program = new Synthetic(FUNCTIONS);
        measure(results, "generated", (day, file) -> ProfileOutput.to(file).write(program.run(day)));
    }

    static void real(Results results) throws IOException, InterruptedException {
        measure(results, "Google Mock", (day, file) -> MockTests.run(file));
    }

    private static void measure(Results results, String program, Days maker) throws IOException, InterruptedException {
        Path work = Workspace.scratch("fleet/browser");
        Files.createDirectory(work.resolve("days"));
        List<String> days = new ArrayList<>();
        for (int day = 1; day <= DAYS; day++) {
            Path file = work.resolve("days/2026-03-%02d.profdata".formatted(day));
            maker.write(day, file);
            days.add(file.toString());
        }
        String pgo = Workspace.pgo();
        String published = work + "/app.profdata";
        List<String> blend = List.of(pgo, "merge", work + "/days", "--blend-days", "3", "-o", published);
        Child.run(with(blend, List.of("--as-of", "2026-03-03")));
        byte[] before = Files.readAllBytes(Path.of(published));

        List<Cost> costs = Cost.medians(
                ROUNDS,
                List.of(
                        with(List.of(pgo, "diff"), days.subList(0, 2)),
                        with(List.of(PEER, "overlap"), days.subList(0, 2)),
                        with(blend, List.of("--hold", published)),
                        with(List.of(PEER, "merge", "-o", work + "/theirs.profdata"), days)));
        if (!Arrays.equals(before, Files.readAllBytes(Path.of(published)))) {
            throw new IllegalStateException("a quiet night changed the published profile");
        }
        Cost hold = costs.get(2);
        Cost merge = costs.get(3);
        results.ratio(
                "Diff of 2, " + program,
                "s",
                costs.get(0).seconds(),
                PEER + " overlap",
                costs.get(1).seconds(),
                1);
        results.ratio("Blend and hold of 14 days", "s", hold.seconds(), PEER + " merge", merge.seconds(), 1.5);
        results.ratio("its peak memory", "MiB", hold.mebibytes(), PEER + " merge", merge.mebibytes(), 1.5);
        Cost stability = Cost.medians(1, List.of(List.of(pgo, "stability", work + "/days")))
                .get(0);
        results.ratio("Stability of 14 days", "s", stability.seconds(), "the hold", hold.seconds(), 2);
    }

    private static List<String> with(List<String> command, List<String> more) {
        return Stream.concat(command.stream(), more.stream()).toList();
    }
}
