package dev.pgo.diff.runs;

import java.util.List;

/**
 * Whether two sets of runs differ by more than the runs of each set differ from one another.
 *
 * @param pValue at most this is the chance of so clear a difference in any method, were both sets of one workload
 * @param noise the median of 1 − overlap between a run and the next of its set
 * @param moved the methods that moved beyond noise, largest distance first; empty exactly if not {@link #significant()}
 */
public record Significance(double pValue, double noise, List<MovedMethod> moved) {
    /** The largest p-value that is called significant. */
    public static final double LEVEL = 0.05;

    /**
     * A method that moved beyond noise.
     *
     * @param source its source file, or empty
     * @param line its first source line, or 0
     * @param shareA its mean share of a run of A
     * @param shareB its mean share of a run of B
     * @param distance its part of 1 − overlap between the mean runs of A and B; 0 if only its sites changed
     * @param pValue corrected for the number of methods tested
     */
    public record MovedMethod(
            String name, String source, int line, double shareA, double shareB, double distance, double pValue) {}

    /** Copies the list. */
    public Significance {
        moved = List.copyOf(moved);
    }

    /** Returns whether the p-value is at most {@link #LEVEL}. */
    public boolean significant() {
        return pValue <= LEVEL;
    }
}
