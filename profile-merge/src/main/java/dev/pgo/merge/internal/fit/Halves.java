package dev.pgo.merge.internal.fit;

import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.Profile;
import dev.pgo.merge.fit.FitAccount.Chance;
import dev.pgo.merge.internal.fit.Solver.Mix;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** Tells how much of a fit is chance: it splits the target in two, fits to each half, and scores on the other. */
final class Halves {
    private final Target target;
    private final double[][] rows;
    private final double[] totals = new double[2];
    private int runs;

    Halves(Target target, List<ProfileSource> sources) {
        this.target = target;
        rows = new double[2][target.rowCount()];
        double[] counts = new double[target.counts.length];
        for (ProfileSource source : sources.size() > 1 ? sources : List.<ProfileSource>of()) {
            Profile run = source.read();
            if (run.total() > 0) {
                target.project(run, counts);
                add(runs++ % 2, counts, run.total());
            }
        }
        long samples = target.profile.header().samples();
        if (runs < 2 && samples > 0) {
            dealSamples(samples / target.total, counts);
        }
    }

    /** Returns null if the target cannot be split. */
    @Nullable
    Chance chance(double[][] scenarios, List<Integer> all) {
        if (totals[0] == 0 || totals[1] == 0) {
            return null;
        }
        Solver[] solvers = new Solver[2];
        Arrays.setAll(solvers, half -> new Solver(scenarios, Fitter.divided(rows[half], totals[half])));
        double fitted = 0;
        double heldOut = 0;
        for (int half = 0; half < 2; half++) {
            Mix mix = solvers[half].best(all);
            fitted += mix.overlap() / 2;
            heldOut += solvers[1 - half].mix(mix.shares()).overlap() / 2;
        }
        return new Chance(runs > 1, fitted, Math.min(fitted, heldOut));
    }

    /** Tosses a coin for each sample. The seed is fixed, so that the account is the same each time. */
    private void dealSamples(double samplesPerCount, double[] first) {
        Random random = new Random(1);
        double[] second = new double[first.length];
        for (int i = 0; i < first.length; i++) {
            double samples = Math.max(1, Math.rint(target.counts[i] * samplesPerCount));
            double heads = samples < Long.SIZE
                    ? Long.bitCount(random.nextLong() >>> (Long.SIZE - (int) samples))
                    : (samples + random.nextGaussian() * Math.sqrt(samples)) / 2;
            first[i] = target.counts[i] * heads / samples;
            second[i] = target.counts[i] - first[i];
        }
        Arrays.setAll(rows, half -> new double[target.rowCount()]);
        Arrays.fill(totals, 0);
        add(0, first, Solver.sum(first));
        add(1, second, Solver.sum(second));
    }

    private void add(int half, double[] counts, double total) {
        target.addRows(counts, rows[half]);
        totals[half] += total;
    }
}
