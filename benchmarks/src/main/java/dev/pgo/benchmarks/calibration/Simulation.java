package dev.pgo.benchmarks.calibration;

import dev.pgo.benchmarks.calibration.SimulatedProgram.Change;
import dev.pgo.format.ProfileSource;
import java.util.ArrayList;
import java.util.List;

/** Independent trials, each on a new simulated program. */
final class Simulation {
    private static final int TRIALS = 300;

    private Simulation() {}

    static Scorecard run(Noise noise) {
        Scorecard score = new Scorecard(noise.title);
        for (int trial = 0; trial < TRIALS; trial++) {
            SimulatedProgram program = new SimulatedProgram(noise, noise.firstSeed + trial);
            score.sameWorkload(plain(program, Main.RUNS_A_SIDE), plain(program, Main.RUNS_A_SIDE));

            Change change = trial % 2 == 0 ? Change.MORE_CALLS : Change.OTHER_BRANCH;
            int target = program.target(change);
            score.changed(
                    plain(program, Main.RUNS_A_SIDE),
                    program.runs(Main.RUNS_A_SIDE, change, target),
                    List.of(SimulatedProgram.name(target)));

            int small = program.target(Change.HALF_AGAIN);
            score.smallChange(
                    plain(program, Main.RUNS_A_SIDE),
                    program.runs(Main.RUNS_A_SIDE, Change.HALF_AGAIN, small),
                    SimulatedProgram.name(small));
            score.ordinaryRuns(plain(program, Main.setSize(trial)));

            int setUp = program.target(Change.SET_UP);
            List<ProfileSource> runs = new ArrayList<>(program.runs(1, Change.SET_UP, setUp));
            runs.addAll(plain(program, Main.setSize(trial) - 1));
            score.oddFirstRun(runs, SimulatedProgram.name(setUp));
        }
        return score;
    }

    private static List<ProfileSource> plain(SimulatedProgram program, int runs) {
        return program.runs(runs, Change.NONE, -1);
    }
}
