package dev.pgo.diff.result;

import java.util.ArrayList;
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

    /** Makes a change in which no call was renamed. */
    public CodeChange(
            int blocksAdded,
            int blocksRemoved,
            int edgesAdded,
            int edgesRemoved,
            List<String> callsAdded,
            List<String> callsRemoved) {
        this(blocksAdded, blocksRemoved, edgesAdded, edgesRemoved, callsAdded, callsRemoved, List.of());
    }

    /**
     * Returns the change in a few words, such as {@code "+2 blocks, +3 -1 edges, +1 call"}.
     *
     * @deprecated word the components yourself, or let a report do it
     */
    @Deprecated
    public String summary() {
        List<String> parts = new ArrayList<>();
        describe(parts, blocksAdded, blocksRemoved, "block");
        describe(parts, edgesAdded, edgesRemoved, "edge");
        describe(parts, callsAdded.size(), callsRemoved.size(), "call");
        return parts.isEmpty() ? "rearranged" : String.join(", ", parts);
    }

    private static void describe(List<String> parts, int added, int removed, String noun) {
        if (added + removed > 0) {
            parts.add((added > 0 ? "+" + added + " " : "")
                    + (removed > 0 ? "-" + removed + " " : "")
                    + (added + removed == 1 ? noun : noun + "s"));
        }
    }
}
