package dev.pgo.diff.internal.pair;

import dev.pgo.diff.internal.align.Aligner;
import dev.pgo.diff.internal.align.IndexMap;
import dev.pgo.format.model.MethodShape;
import java.util.BitSet;
import java.util.List;

/** Pairs two sorted lists of shapes: a merge-join by name and, if the code was edited, a search by content or by key. */
public final class Pairer {
    private Pairer() {}

    /**
     * What pairing found besides the pairs.
     *
     * @param replaced A's methods without a partner whose names a rebuild has replaced
     * @param replacements B's methods without a partner that some of those may be
     */
    public record Result(Renames renames, BitSet replaced, BitSet replacements) {}

    /** Fills an empty map with the pairs. */
    public static Result pair(List<MethodShape> a, List<MethodShape> b, IndexMap pairs) {
        boolean sameShapes = new NameJoin(a, b, pairs).run();
        if (!sameShapes && hasFingerprints(a) && hasFingerprints(b)) {
            Suspects suspects = new Suspects(a, b, pairs);
            if (suspects.differInBuild()) {
                new ContentPairer(a, b, pairs, suspects).run();
                return new Result(new Renames(a, b, pairs, true), new BitSet(), new BitSet());
            }
        } else if (!sameShapes) {
            KeyPairer byKey = new KeyPairer(a, b, pairs);
            byKey.run();
            return new Result(new Renames(a, b, pairs, false), byKey.replaced, byKey.replacements);
        }
        return new Result(new Renames(), new BitSet(), new BitSet());
    }

    private static boolean hasFingerprints(List<MethodShape> shapes) {
        for (MethodShape shape : shapes) {
            if (!shape.blocks().isEmpty()) {
                return Aligner.hasFingerprints(shape);
            }
        }
        return false;
    }
}
