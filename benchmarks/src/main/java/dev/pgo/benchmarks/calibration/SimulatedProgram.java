package dev.pgo.benchmarks.calibration;

import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import org.apache.commons.math3.random.MersenneTwister;
import org.apache.commons.math3.random.RandomGenerator;

/**
 * A made-up program of 2,000 methods whose heat follows Zipf's law. Each has an entry block and one branch, whose two
 * sides loop a few times.
 */
final class SimulatedProgram {
    /** What is done to a run on top of its noise. */
    enum Change {
        NONE,
        /** The target is called more often. */
        MORE_CALLS,
        /** The target is called as often, but takes the other side of its branch more. */
        OTHER_BRANCH,
        /** The target, which has {@link #SMALL} of the counts, is called half as often again. */
        HALF_AGAIN,
        /** A cold method does five times {@link Main#PLANTED} of the work, as one-off set-up would. */
        SET_UP
    }

    private static final double SMALL = 0.015;

    private static final int METHODS = 2000;
    private static final int SUBSYSTEMS = 5;
    private static final double COUNTS = 1e8;
    private static final double LOOPS = 4;

    private final Noise noise;
    private final RandomGenerator random;
    private final List<MethodShape> shapes = new ArrayList<>();
    private final double[] shares = new double[METHODS];
    private final double[] odds = new double[METHODS];

    SimulatedProgram(Noise noise, int seed) {
        this.noise = noise;
        random = new MersenneTwister(seed);
        Arrays.setAll(shares, rank -> 1.0 / (rank + 1));
        double sum = Arrays.stream(shares).sum();
        Arrays.setAll(shares, rank -> shares[rank] / sum);
        Arrays.setAll(odds, rank -> 0.7 + 0.29 * random.nextDouble());
        for (int rank = 0; rank < METHODS; rank++) {
            shapes.add(MethodShape.ofCounters(name(rank), rank, 3, List.of()));
        }
    }

    static String name(int rank) {
        return "method" + rank;
    }

    /** Picks a method that the change fits into. Hot methods, whose noise hides most, are picked by their share. */
    int target(Change change) {
        if (change == Change.HALF_AGAIN) {
            // The hottest method has r times the share of the one of rank r - 1.
            return (int) Math.round(shares[0] / SMALL) - 1;
        }
        while (true) {
            int rank = random.nextInt(METHODS);
            boolean fits = change != Change.OTHER_BRANCH || likelySide(rank) >= Main.PLANTED;
            if (change == Change.SET_UP ? rank > METHODS / 2 : fits && random.nextDouble() < shares[rank] / shares[0]) {
                return rank;
            }
        }
    }

    private double likelySide(int rank) {
        return shares[rank] * odds[rank] * LOOPS / (1 + LOOPS);
    }

    List<ProfileSource> runs(int count, Change change, int target) {
        List<ProfileSource> runs = new ArrayList<>();
        while (runs.size() < count) {
            runs.add(ProfileSource.of("run" + runs.size(), run(change, target)));
        }
        return runs;
    }

    private Profile run(Change change, int target) {
        double length = COUNTS * (noise == Noise.CORRELATED ? factor(0.2) : 1);
        double[] subsystems = DoubleStream.generate(() -> factor(noise.spread))
                .limit(SUBSYSTEMS)
                .toArray();
        List<MethodProfile> methods = new ArrayList<>();
        for (int rank = 0; rank < METHODS; rank++) {
            Change own = rank == target ? change : Change.NONE;
            double share = share(rank, own) * (own == Change.SET_UP ? 1 : wobble(rank, subsystems));
            double odd = odds[rank] * (own == Change.OTHER_BRANCH ? 1 - Main.PLANTED / likelySide(rank) : 1);
            double mean = length * share / (1 + LOOPS);
            long calls = sample(mean, mean);
            long taken = Math.min(calls, sample(calls * odd, calls * odd * (1 - odd)));
            long[] counters = {calls, Math.round(taken * LOOPS), Math.round((calls - taken) * LOOPS)};
            methods.add(new MethodProfile(Counts.of(shapes.get(rank), counters, List.of())));
        }
        return Profile.of(Header.builder(Toolchain.LLVM).build(), methods, List.of());
    }

    private double share(int rank, Change change) {
        return switch (change) {
            // Adding x to a share s makes 1 − overlap = x (1 − s) / (1 + x).
            case MORE_CALLS -> shares[rank] + Main.PLANTED / (1 - shares[rank] - Main.PLANTED);
            case HALF_AGAIN -> 1.5 * shares[rank];
            case SET_UP -> 5 * Main.PLANTED;
            case NONE, OTHER_BRANCH -> shares[rank];
        };
    }

    private double wobble(int rank, double[] subsystems) {
        return switch (noise) {
            case INDEPENDENT, LOUD -> factor(noise.spread);
            case CORRELATED -> subsystems[rank % SUBSYSTEMS] * factor(noise.spread / 3);
            case HEAVY_TAILED -> {
                boolean sitsOut = rank > 200 && rank % 20 == 0 && random.nextDouble() < 0.8;
                // A normal over the root of this is Student's t of 4 degrees of freedom, scaled to a variance of 1.
                double halfChiSquared = -Math.log(random.nextDouble() * random.nextDouble());
                yield sitsOut ? 0 : factor(noise.spread / Math.sqrt(halfChiSquared));
            }
        };
    }

    private double factor(double spread) {
        return Math.exp(spread * random.nextGaussian());
    }

    private long sample(double mean, double variance) {
        return Math.max(0, Math.round(mean + Math.sqrt(variance) * random.nextGaussian()));
    }
}
