package dev.pgo.diff.internal.pair;

import dev.pgo.diff.internal.align.Aligner;
import dev.pgo.diff.internal.align.IndexMap;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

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

    /** The profiles whose shapes are paired, for the methods that only their counts tell apart. */
    public record Tiebreak(Profile a, Profile b) {}

    /** Fills an empty map with the pairs. */
    public static Result pair(List<MethodShape> a, List<MethodShape> b, IndexMap pairs, @Nullable Tiebreak counts) {
        boolean sameShapes = new NameJoin(a, b, pairs).run();
        if (!sameShapes && hasFingerprints(a) && hasFingerprints(b)) {
            Suspects suspects = new Suspects(a, b, pairs);
            if (suspects.differInBuild()) {
                new ContentPairer(a, b, pairs, suspects.ofA(), suspects.ofB()).run();
                return new Result(new Renames(a, b, pairs, true), new BitSet(), new BitSet());
            }
        } else if (!sameShapes) {
            KeyPairer byKey = new KeyPairer(a, b, pairs, counts);
            byKey.run();
            pairByCode(a, b, pairs);
            return new Result(new Renames(a, b, pairs, false), byKey.replaced(), byKey.replacements());
        }
        return new Result(new Renames(), new BitSet(), new BitSet());
    }

    /** A profile with code lists all of its program, so any method without a partner may have been renamed. */
    private static void pairByCode(List<MethodShape> a, List<MethodShape> b, IndexMap pairs) {
        List<Suspect> ofA = unpairedWithCode(a, pairs);
        List<Suspect> ofB = ofA.isEmpty() ? List.of() : unpairedWithCode(b, pairs.inverse());
        if (!ofB.isEmpty()) {
            new ContentPairer(a, b, pairs, ofA, ofB).runOnSymbols();
        }
    }

    private static List<Suspect> unpairedWithCode(List<MethodShape> shapes, IndexMap map) {
        List<Suspect> suspects = new ArrayList<>();
        for (int i = 0; i < shapes.size(); i++) {
            if (map.inB(i) == IndexMap.NONE && shapes.get(i).code() != null) {
                suspects.add(new Suspect(i, shapes.get(i)));
            }
        }
        return suspects;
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
