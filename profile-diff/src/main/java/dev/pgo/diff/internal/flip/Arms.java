package dev.pgo.diff.internal.flip;

import dev.pgo.format.model.Block;
import dev.pgo.format.model.Edge;
import dev.pgo.format.model.MethodShape;

/**
 * What became of the two arms of a branch in a matched method. Inverting a condition and swapping arms that make no
 * calls keeps the schema, and would otherwise read as a flip.
 */
enum Arms {
    KEPT,
    SWAPPED,
    /** The test and both arms changed, so nothing says which arm is which. */
    REWRITTEN;

    /** Compares the branch that has the given edge and the next, in two shapes of one schema. */
    static Arms compare(MethodShape a, MethodShape b, int firstEdge) {
        Edge first = b.edges().get(firstEdge);
        int one = first.to();
        int other = b.edges().get(firstEdge + 1).to();
        if (a.blocks().get(first.from()).fingerprint()
                        == b.blocks().get(first.from()).fingerprint()
                || isSame(a, one, b, one)
                || isSame(a, other, b, other)) {
            return KEPT;
        }
        return isSame(a, one, b, other) || isSame(a, other, b, one) ? SWAPPED : REWRITTEN;
    }

    private static boolean isSame(MethodShape a, int i, MethodShape b, int j) {
        Block before = a.blocks().get(i);
        Block after = b.blocks().get(j);
        return before.fingerprint() == after.fingerprint() && before.constants() == after.constants();
    }
}
