package dev.pgo.benchmarks.fleet;

import dev.pgo.benchmarks.support.Workspace;
import dev.pgo.format.ProfileWriter;
import dev.pgo.format.internal.sum.ProfileSum;
import dev.pgo.format.model.Chunk;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Unsigned;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/**
 * A fit of 200 scenarios of 100,000 functions, beside their plain sum. One target is a mix of five of them. The other
 * needs all 200, which is the solver's worst case. The files are pgo's own, since their plain sum is the quickest.
 */
final class ManyScenarios {
    private static final int SCENARIOS = 200;
    private static final int ROUNDS = Integer.getInteger("pgo.rounds", 1);

    private ManyScenarios() {}

    static void measure(Results results) throws IOException, InterruptedException {
        Path work = Workspace.scratch("fleet/fit");
        Profile program = new Synthetic(100_000).run(0);
        Random random = new Random(1);
        List<String> plain = new ArrayList<>(List.of(Workspace.pgo(), "merge", "-o", work + "/sum.prof"));
        ProfileSum few = new ProfileSum();
        ProfileSum all = new ProfileSum();
        for (int i = 0; i < SCENARIOS; i++) {
            Profile scenario = varied(program, 2, random);
            ProfileWriter.write(scenario, work.resolve(i + ".prof"));
            plain.add(work + "/" + i + ".prof");
            all.addSum(scenario, random.nextDouble(), 0);
            if (i < 5) {
                few.addSum(scenario, random.nextDouble(), 0);
            }
        }
        List<List<String>> commands = new ArrayList<>(List.of(plain));
        for (ProfileSum mix : List.of(few, all)) {
            Path target = work.resolve("target-" + commands.size() + ".prof");
            ProfileWriter.write(varied(mix.finish(program.header()), 0.1, random), target);
            List<String> fit = new ArrayList<>(plain);
            fit.addAll(List.of("--fit", target.toString()));
            commands.add(fit);
        }
        List<Cost> costs = Cost.medians(ROUNDS, commands);
        for (int i = 1; i < costs.size(); i++) {
            String title = "Fit of 200 scenarios to a mix of " + (i == 1 ? "5" : "all");
            results.ratio(
                    title,
                    "s",
                    costs.get(i).seconds(),
                    "their sum",
                    costs.get(0).seconds(),
                    5);
            results.ratio(
                    "its peak memory",
                    "MiB",
                    costs.get(i).mebibytes(),
                    "their sum",
                    costs.get(0).mebibytes(),
                    Double.POSITIVE_INFINITY);
        }
    }

    /** Multiplies each chunk of neighbouring functions, as a module's, by a factor whose logarithm has this spread. */
    private static Profile varied(Profile profile, double spread, Random random) {
        List<Chunk> chunks = new ArrayList<>();
        for (Chunk chunk : profile.chunks()) {
            double factor = Math.exp(spread * random.nextGaussian());
            Chunk.Layer layer = chunk.layers().get(0);
            long[] values = Arrays.stream(layer.values())
                    .map(count -> Unsigned.scaled(count, factor))
                    .toArray();
            chunks.add(chunk.withLayers(List.of(new Chunk.Layer(values, layer.sites()))));
        }
        return Profile.ofChunks(profile.header(), chunks, List.of());
    }
}
