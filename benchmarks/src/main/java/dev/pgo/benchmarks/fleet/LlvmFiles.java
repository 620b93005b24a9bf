package dev.pgo.benchmarks.fleet;

import dev.pgo.benchmarks.support.Child;
import dev.pgo.benchmarks.support.Workspace;
import dev.pgo.interop.ProfileOutput;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Merges of LLVM's own files into a {@code .profdata}, by pgo and by {@code llvm-profdata}. */
final class LlvmFiles {
    private static final String PEER = "llvm-profdata-22";
    private static final int ROUNDS = Integer.getInteger("pgo.rounds", 11);

    private LlvmFiles() {}

    /** Merges 40 indexed files of 100,000 generated functions, which llvm-profdata wrote. */
    static void indexed(Results results) throws IOException, InterruptedException {
        Path work = Workspace.scratch("fleet/profdata");
        Path runs = Files.createDirectory(work.resolve("runs"));
        Path ours = work.resolve("run.profdata");
        Synthetic program = new Synthetic(100_000);
        for (int i = 0; i < 40; i++) {
            ProfileOutput.to(ours).write(program.run(i));
            Child.run(List.of(PEER, "merge", ours.toString(), "-o", runs + "/" + i + ".profdata"));
        }
        compare(results, "Merge of 40 .profdata", 0.8, work, runs);
    }

    /** Merges 400 runs of a real C++ program, with its value sites. */
    static void raw(Results results) throws IOException, InterruptedException {
        Path work = Workspace.scratch("fleet/profraw");
        Path source = work.resolve("documents.cpp");
        try (InputStream in = Objects.requireNonNull(
                LlvmFiles.class.getResourceAsStream("/dev/pgo/benchmarks/churn/documents.cpp"))) {
            Files.copy(in, source);
        }
        Path runs = work.resolve("runs");
        String program = work + "/documents";
        Child.run(List.of("clang++-22", "-O0", "-fprofile-generate", source.toString(), "-o", program));
        for (int i = 0; i < 400; i++) {
            String file = "LLVM_PROFILE_FILE=" + runs + "/" + i + ".profraw";
            Child.run(List.of("env", file, program, Integer.toString(i), "9", "9", "9", "9"));
        }
        compare(results, "Merge of 400 .profraw", 1, work, runs);
    }

    private static void compare(Results results, String measure, double target, Path work, Path runs)
            throws IOException, InterruptedException {
        List<String> peer = new ArrayList<>(List.of(PEER, "merge", "-o", work + "/theirs.profdata"));
        try (Stream<Path> files = Files.list(runs)) {
            peer.addAll(files.map(Path::toString).sorted().toList());
        }
        List<String> pgo = List.of(Workspace.pgo(), "merge", runs.toString(), "-o", work + "/ours.profdata");
        List<Cost> costs = Cost.medians(ROUNDS, List.of(pgo, peer));
        if (!text(work.resolve("ours.profdata")).equals(text(work.resolve("theirs.profdata")))) {
            throw new IllegalStateException("the two tools' merges differ");
        }
        Cost ours = costs.get(0);
        Cost theirs = costs.get(1);
        results.ratio(measure, "s", ours.seconds(), PEER, theirs.seconds(), target);
        results.ratio("its peak memory", "MiB", ours.mebibytes(), PEER, theirs.mebibytes(), 1.5);
    }

    private static String text(Path indexed) throws IOException, InterruptedException {
        return Child.run(List.of(PEER, "merge", "--text", indexed.toString())).output();
    }
}
