package dev.pgo.benchmarks.calibration;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * {@code benchmarks/run calibration [simulated | real [FOLDER]]} prints the error rates of the statistics over runs.
 * Given the folder of runs that an earlier {@code real} left, it scores those again without collecting.
 */
public final class Main {
    /** The part of the counts that a planted change moves. */
    static final double PLANTED = 0.02;

    static final int RUNS_A_SIDE = 6;

    private static final int[] SET_SIZES = {4, 6, 10, 20};

    private Main() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        String part = args.length == 0 ? "" : args[0];
        if (!part.matches("|simulated|real")) {
            System.err.println("Usage: benchmarks/run calibration [simulated | real [FOLDER]]");
            System.exit(2);
        }
        System.out.println(Scorecard.HEADING);
        if (!part.equals("real")) {
            Stream.of(Noise.values())
                    .parallel()
                    .map(noise -> Simulation.run(noise).row())
                    .forEachOrdered(System.out::println);
        }
        if (!part.equals("simulated")) {
            System.out.println(
                    RealRuns.run(args.length > 1 ? Path.of(args[1]) : null).row());
        }
    }

    /** Returns how many runs a trial of the outlier rule has. */
    static int setSize(int trial) {
        return SET_SIZES[trial % SET_SIZES.length];
    }
}
