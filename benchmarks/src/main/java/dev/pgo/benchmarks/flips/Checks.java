package dev.pgo.benchmarks.flips;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.pgo.benchmarks.support.Child;
import dev.pgo.benchmarks.support.Workspace;
import dev.pgo.diff.ProfileDiff;
import dev.pgo.format.model.Profile;
import dev.pgo.interop.ProfileInputs;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Two checks beside the table, on what its programs left in their folders. */
final class Checks {
    private static final int RUNS = 12;
    private static final long LOG_BYTES = 500_000_000;

    private Checks() {}

    /** Profiles one Go workload again and again, and counts the pairs of profiles that have no flip that matters. */
    static void sameWorkload(Path folder) throws IOException, InterruptedException {
        List<Profile> runs = new ArrayList<>();
        int pairs = 0;
        int passed = 0;
        int withinChance = 0;
        for (int i = 0; i < RUNS; i++) {
            Path file = folder.resolve("same-" + i + ".pprof");
            if (!Files.exists(file)) {
                Subject.shell(folder, "PROFILE=" + file.getFileName() + " ./program " + i + " 2500".repeat(6));
            }
            Profile run = new ProfileInputs().resolve(file.toString()).get(0).read();
            for (Profile earlier : runs) {
                ProfileDiff diff = ProfileDiff.of(earlier, run);
                pairs++;
                passed += diff.flipsThatMatter().isEmpty() ? 1 : 0;
                withinChance += 1 - diff.overlap()
                                <= diff.details().samplingGap().orElseThrow().high()
                        ? 1
                        : 0;
            }
            runs.add(run);
        }
        System.out.printf(
                Locale.ROOT,
                "Of %d pairs of Go profiles of one workload, with about %d samples each, %d have no flip that matters"
                        + " and %d a gap within chance.%n",
                pairs,
                runs.get(0).header().samples(),
                passed,
                withinChance);
    }

    /** Repeats two of clang's logs under new names up to 500 MB each, and compares them in a heap of 256 MiB. */
    static void largeLogs(Path folder) throws IOException, InterruptedException {
        int copies = (int) (LOG_BYTES / Files.size(folder.resolve("0.log"))) + 1;
        for (int side = 0; side < 2; side++) {
            String log = Files.readString(folder.resolve(side + ".log"));
            try (Writer out = Files.newBufferedWriter(folder.resolve(side + ".large"))) {
                for (int copy = 0; copy < copies; copy++) {
                    out.write(copy == 0 ? log : log.replace("stb", "stb" + copy));
                }
            }
        }
        Child run = Child.run(List.of(
                "env",
                "-C",
                folder.toString(),
                "PGO_OPTS=-Xmx256m",
                Path.of(Workspace.pgo()).toAbsolutePath().toString(),
                "diff",
                "0.profile",
                "1.profile",
                "--decisions",
                "0.large",
                "1.large",
                "--format",
                "json",
                "-o",
                "large.json"));
        JsonNode report =
                new ObjectMapper().readTree(folder.resolve("large.json").toFile());
        System.out.printf(
                Locale.ROOT,
                "Two logs of %d MB with %d differences took %.0f s in a heap of 256 MiB.%n",
                Files.size(folder.resolve("0.large")) / 1_000_000,
                report.get("observed").size() + report.get("observedLeftOut").asInt(),
                run.seconds());
        Files.delete(folder.resolve("0.large"));
        Files.delete(folder.resolve("1.large"));
    }
}
