package dev.pgo.diff.score;

import java.util.List;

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
