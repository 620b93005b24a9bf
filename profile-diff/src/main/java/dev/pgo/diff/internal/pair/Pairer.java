package dev.pgo.diff.internal.pair;

import dev.pgo.diff.internal.align.Aligner;
import dev.pgo.diff.internal.align.IndexMap;
import dev.pgo.format.model.MethodShape;
import java.util.List;

/** Pairs two sorted lists of shapes: a merge-join by name and, if the code was edited, a search by content. */
public final class Pairer {
    private Pairer() {}

    /** Fills an empty map with the pairs, and returns the names that changed. */
    public static Renames pair(List<MethodShape> a, List<MethodShape> b, IndexMap pairs) {
        boolean sameShapes = new NameJoin(a, b, pairs).run();
        if (!sameShapes && hasFingerprints(a) && hasFingerprints(b)) {
            Suspects suspects = new Suspects(a, b, pairs);
            if (suspects.differInBuild()) {
                new ContentPairer(a, b, pairs, suspects).run();
                return new Renames(a, b, pairs);
            }
        }
        return new Renames();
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
