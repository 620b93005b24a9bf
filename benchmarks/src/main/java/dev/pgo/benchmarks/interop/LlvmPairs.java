package dev.pgo.benchmarks.interop;

import static dev.pgo.benchmarks.interop.Tools.PROFDATA;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pgo.benchmarks.support.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Gives generated pairs of profiles to pgo and to llvm-profdata, and counts where they agree. */
final class LlvmPairs {
    /** llvm-profdata prints percentages to three decimals. */
    private static final double TOLERANCE = 0.000501;

    /** Without it, llvm-profdata writes every vtable as an external symbol. */
    private static final String KEEP_VTABLES = "--keep-vtable-symbols";

    private final Path folder;
    private final Map<String, Integer> agreements = new LinkedHashMap<>();
    private int pair;

    LlvmPairs(Path folder) {
        this.folder = folder;
    }

    List<Check> run(int pairs) throws IOException, InterruptedException {
        for (pair = 1; pair <= pairs; pair++) {
            PairGenerator generator = new PairGenerator(pair);
            Path a = Files.writeString(folder.resolve(pair + "-a.proftext"), generator.text(0));
            Path b = Files.writeString(folder.resolve(pair + "-b.proftext"), generator.text(1));
            compareOverlaps(a, b);
            compareMerges(a, b);
        }
        List<Check> checks = new ArrayList<>();
        agreements.forEach((name, agreed) -> checks.add(
                new Check("`llvm-profdata` agrees on " + name, agreed + " of " + pairs + " pairs", agreed == pairs)));
        return checks;
    }

    private void compareOverlaps(Path a, Path b) throws IOException, InterruptedException {
        String theirs = Tools.run(PROFDATA, "overlap", a, b);
        JsonNode ours = Tools.report("diff", a, b);
        count("overlap", agree(ours.get("overlap"), "Edge", theirs));
        JsonNode sites = ours.get("siteOverlap");
        count(
                "the overlap of call targets, sizes and vtables",
                agree(sites.path("callTarget"), "IndirectCall", theirs)
                        && agree(sites.path("value"), "MemOP", theirs)
                        && agree(sites.path("receiver"), "VTable", theirs));
        JsonNode methods = ours.get("methods");
        count(
                "functions matched, skewed and only in B",
                methods.get("matched").asInt() == figure("functions overlap", theirs)
                        && methods.get("skewed").asInt() == figure("functions mismatch", theirs)
                        && methods.get("onlyInB").asInt() == figure("functions only in test_profile", theirs));
    }

    private void compareMerges(Path a, Path b) throws IOException, InterruptedException {
        Path ours = folder.resolve("ours.proftext");
        Tools.run(Workspace.pgo(), "merge", a, b, "-o", ours);
        count("the sum", normalized(ours).equals(normalized(a, b)));

        // Its weighted merge misses values that only a later input has, so it weights one file at a time.
        String weighted = (2 + pair % 7) + "," + b;
        Path scaled = folder.resolve("scaled.proftext");
        Tools.run(PROFDATA, "merge", "--text", KEEP_VTABLES, "--weighted-input=" + weighted, "-o", scaled);
        Tools.run(Workspace.pgo(), "merge", a, "--weight", weighted, "-o", ours);
        count("a weighted sum", normalized(ours).equals(normalized(a, scaled)));
    }

    /** Returns llvm-profdata's text for the sum of files, with each site's values by name: ties have no set order. */
    private static List<String> normalized(Path... files) throws IOException, InterruptedException {
        List<Object> command = new ArrayList<>(List.of(PROFDATA, "merge", "--text", KEEP_VTABLES, "-o", "-"));
        command.addAll(List.of(files));
        List<String> lines =
                new ArrayList<>(Tools.run(command.toArray()).lines().toList());
        int start = 0;
        for (int i = 0; i < lines.size(); i++) {
            if (!lines.get(i).matches(".+:\\d+")) {
                lines.subList(start, i).sort(null);
                start = i + 1;
            }
        }
        return lines;
    }

    private static boolean agree(JsonNode share, String kind, String report) {
        return Math.abs(100 * share.asDouble() - figure(kind + " profile overlap", report)) <= TOLERANCE;
    }

    /** The report leaves out figures that are zero. */
    private static double figure(String caption, String report) {
        return Double.parseDouble(Tools.find(caption + ": ([\\d.]+)", report).orElse("0"));
    }

    private void count(String what, boolean agreed) {
        agreements.merge(what, agreed ? 1 : 0, Integer::sum);
        if (!agreed) {
            System.err.println("Pair " + pair + " in " + folder + " differs on " + what);
        }
    }
}
