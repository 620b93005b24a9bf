package dev.pgo.diff.summary;

import dev.pgo.format.model.Counts;
import dev.pgo.format.model.MethodShape;

/**
 * One method's place in a profile.
 *
 * @param counts its raw counts, over all phases
 * @param rank 1 for the hottest method of the whole profile
 * @param total the sum of its counters
 * @param share of the profile's counts
 * @param cumulativeShare of this method and all hotter ones, selected or not
 */
public record MethodSummary(Counts counts, int rank, double total, double share, double cumulativeShare) {
    /** Returns the method's name. */
    public String name() {
        return counts.shape().name();
    }

    /** Returns the method's schema, source file and line. */
    public MethodShape shape() {
        return counts.shape();
    }
}
