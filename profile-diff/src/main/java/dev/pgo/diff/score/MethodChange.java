package dev.pgo.diff.score;

import dev.pgo.format.model.MethodProfile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One method in both profiles. A name can occur more than once, where a profile holds several schemas of it.
 *
 * @param name its name in B, or in A if it has no record in B
 * @param status how it paired
 * @param cause the main reason for the distance
 * @param distance its part of 1 − overlap
 * @param alignedDistance its part of 1 − alignedOverlap
 * @param shareA its share of A's counts; 0 without a record there, even if the cause is {@link Cause#NOT_MEASURED}
 * @param shareB its share of B's counts, likewise
 * @param source name of the source file, or empty
 * @param line where the cause shows most, in B's source if it has a record there; 0 if unknown
 * @param codeChange how the code changed, if it paired with another schema
 * @param a its record in A, which has the old name of a renamed method
 * @param b its record in B
 */
public record MethodChange(
        String name,
        Status status,
        Cause cause,
        double distance,
        double alignedDistance,
        double shareA,
        double shareB,
        String source,
        int line,
        @Nullable CodeChange codeChange,
        @Nullable MethodProfile a,
        @Nullable MethodProfile b) {

    /**
     * How a method's code differs: what the alignment left without a partner.
     *
     * @param blocksAdded B's blocks that A lacks
     * @param blocksRemoved A's blocks that B lacks
     * @param edgesAdded B's edges that A lacks
     * @param edgesRemoved A's edges that B lacks
     * @param callsAdded the targets of the calls that only B makes, each once, in code order
     * @param callsRemoved the targets of the calls that only A makes, likewise
     * @param callsRenamed B's targets of the calls that changed only in their target's name or signature, likewise
     */
    public record CodeChange(
            int blocksAdded,
            int blocksRemoved,
            int edgesAdded,
            int edgesRemoved,
            List<String> callsAdded,
            List<String> callsRemoved,
            List<String> callsRenamed) {

        /** Copies the lists. */
        public CodeChange {
            callsAdded = List.copyOf(callsAdded);
            callsRemoved = List.copyOf(callsRemoved);
            callsRenamed = List.copyOf(callsRenamed);
        }
    }

    /**
     * The methods of one status or cause, added up.
     *
     * @param methods how many; a pair counts once
     * @param shareA their share of A's counts
     * @param shareB their share of B's counts
     * @param distance their part of 1 − overlap
     */
    public record Tally(int methods, double shareA, double shareB, double distance) {}
}
