package dev.pgo.benchmarks.fleet;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.pgo.benchmarks.support.Child;
import dev.pgo.benchmarks.support.Workspace;
import dev.pgo.format.ProfileReader;
import dev.pgo.format.ProfileWriter;
import dev.pgo.format.model.Profile;
import dev.pgo.interop.ProfileInputs;
import dev.pgo.interop.ProfileOutput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Merge, diff and file size on the same generated data as {@code llvm-profdata}, and again at ten times the size. */
final class BesideLlvm {
    private static final String PEER = "llvm-profdata-22";
    private static final int METHODS = 100_000;
    private static final int PROFILES = 40;
    private static final int ROUNDS = 7;
    private static final double NO_TARGET = Double.POSITIVE_INFINITY;

    private BesideLlvm() {}

    static void compare(Results results) throws IOException, InterruptedException {
        Path work = Workspace.scratch("fleet/llvm");
        List<String> peerMerge = new ArrayList<>(List.of(PEER, "merge", "-o", work + "/merged.profdata"));
        Synthetic program = new Synthetic(METHODS);
        for (int i = 0; i < PROFILES; i++) {
            Profile run = program.run(i);
            ProfileWriter.write(run, input(work, i));
            ProfileOutput.to(work.resolve("run.proftext")).write(run);
            Child.run(List.of(PEER, "merge", work + "/run.proftext", "-o", work + "/" + i + ".profdata"));
            peerMerge.add(work + "/" + i + ".profdata");
        }
        List<String> peerOverlap = List.of(PEER, "overlap", work + "/0.profdata", work + "/1.profdata");
        List<Cost> costs = Cost.medians(ROUNDS, List.of(merge(work), peerMerge, diff(work), peerOverlap));
        checkMergesAgree(work);
        checkOverlapsAgree(work, peerOverlap);
        results.ratio(
                "Merge of 40", "s", costs.get(0).seconds(), PEER, costs.get(1).seconds(), 1);
        results.ratio(
                "its peak memory",
                "MiB",
                costs.get(0).mebibytes(),
                PEER,
                costs.get(1).mebibytes(),
                NO_TARGET);
        results.ratio(
                "Diff of 2",
                "s",
                costs.get(2).seconds(),
                PEER + " overlap",
                costs.get(3).seconds(),
                1.3);
        double indexed = (double) Files.size(work.resolve("0.profdata")) / 1e6;
        results.ratio("File size", "MB", (double) Files.size(input(work, 0)) / 1e6, "indexed", indexed, 1 / 3.0);
    }

    static void scale(Results results) throws IOException, InterruptedException {
        Path small = generate("fleet/small", METHODS);
        Path large = generate("fleet/large", 10 * METHODS);
        List<Cost> costs = Cost.medians(3, List.of(merge(large), merge(small), diff(large), diff(small)));
        Workspace.scratch("fleet/large");
        for (int i = 0; i < costs.size(); i += 2) {
            String measure = (i == 0 ? "Merge of 40" : "Diff of 2") + ", 1,000,000 methods";
            Cost tenfold = costs.get(i);
            Cost base = costs.get(i + 1);
            results.ratio(measure, "s", tenfold.seconds(), "100,000 methods", base.seconds(), 12);
            results.ratio("its peak memory", "MiB", tenfold.mebibytes(), "100,000 methods", base.mebibytes(), 12);
        }
    }

    private static Path generate(String name, int methods) throws IOException {
        Path work = Workspace.scratch(name);
        Synthetic program = new Synthetic(methods);
        for (int i = 0; i < PROFILES; i++) {
            ProfileWriter.write(program.run(i), input(work, i));
        }
        return work;
    }

    private static Path input(Path work, int number) {
        return work.resolve("runs").resolve(number + ".prof");
    }

    private static List<String> merge(Path work) {
        return List.of(Workspace.pgo(), "merge", work + "/runs", "-o", work + "/merged.prof");
    }

    private static List<String> diff(Path work) {
        return List.of(
                Workspace.pgo(),
                "diff",
                input(work, 0).toString(),
                input(work, 1).toString());
    }

    private static void checkMergesAgree(Path work) throws IOException, InterruptedException {
        String text = work + "/merged.proftext";
        Child.run(List.of(PEER, "merge", "--text", work + "/merged.profdata", "-o", text));
        Profile theirs = new ProfileInputs().resolve(text).get(0).read();
        Profile ours = new ProfileReader().read(work.resolve("merged.prof"));
        if (!ours.methods().equals(theirs.methods())) {
            throw new IllegalStateException("the two tools' merges differ");
        }
    }

    private static void checkOverlapsAgree(Path work, List<String> peerOverlap)
            throws IOException, InterruptedException {
        Matcher theirs = Pattern.compile("Edge profile overlap: ([0-9.]+)%")
                .matcher(Child.run(peerOverlap).output());
        List<String> json = new ArrayList<>(diff(work));
        json.addAll(List.of("--format", "json", "--top", "1"));
        double ours = new ObjectMapper()
                .readTree(Child.run(json).output())
                .get("overlap")
                .asDouble();
        if (!theirs.find() || Math.abs(Double.parseDouble(theirs.group(1)) - 100 * ours) > 0.001) {
            throw new IllegalStateException("the two tools' overlaps differ");
        }
    }
}
