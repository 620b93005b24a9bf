package dev.pgo.diff.runs;

import dev.pgo.diff.stats.Interval;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Whether two sets of runs differ by more than the runs of each set differ from one another, and by how much.
 *
 * @param pValue the chance of so clear a difference in any method, were all runs interchangeable
 * @param noise the median of 1 − overlap between a run and the next of its set
 * @param moved the methods that account for it, largest distance first; empty if the p-value is above {@link #LEVEL}
 * @param size the part of the counts that moved in those methods; null if there are none
 * @param small whether the difference is real, but no larger than a machine's drift can make it
 */
public record Significance(
        double pValue,
        double noise,
        List<MovedMethod> moved,
        @Nullable Interval size,
        boolean small) {
    /** The largest p-value at which a difference is called real. */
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
     * @param ratio its counts in B over those in A, on the scale of the rest of the program; null if A has none
     */
    public record MovedMethod(
            String name,
            String source,
            int line,
            double shareA,
            double shareB,
            double distance,
            double pValue,
            @Nullable Interval ratio) {}

    /** Copies the list. */
    public Significance {
        moved = List.copyOf(moved);
    }

    /** Returns whether the p-value is at most {@link #LEVEL}, and the difference is not {@link #small()}. */
    public boolean significant() {
        return pValue <= LEVEL && !small;
    }
}
