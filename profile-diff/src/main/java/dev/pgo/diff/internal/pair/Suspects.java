package dev.pgo.diff.internal.pair;

import static dev.pgo.diff.internal.align.IndexMap.NONE;

import dev.pgo.diff.internal.align.Aligner;
import dev.pgo.diff.internal.align.IndexMap;
import dev.pgo.diff.internal.programs.Listings;
import dev.pgo.format.internal.name.JvmName;
import dev.pgo.format.model.Call;
import dev.pgo.format.model.MethodShape;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Decides which methods may have been renamed.
 *
 * <p>A profile lists only the classes that were loaded, so a method on one side alone has often not gone anywhere. It
 * is a suspect only if the builds differ, and the other side either has its class without it or never calls its class.
 */
final class Suspects {
    private final List<MethodShape> a;
    private final List<MethodShape> b;
    private final IndexMap pairs;
    private final Set<String> editedTopLevels = new HashSet<>();
    private boolean anyPair;

    /** Looks for signs of an edit among the pairs by name. */
    Suspects(List<MethodShape> a, List<MethodShape> b, IndexMap pairs) {
        this.a = a;
        this.b = b;
        this.pairs = pairs;
        for (int i = 0; i < a.size(); i++) {
            int j = pairs.inB(i);
            anyPair |= j != NONE;
            if (j != NONE && !sameCode(a.get(i), b.get(j))) {
                editedTopLevels.add(JvmName.assume(a.get(i).name()).topLevel());
            }
        }
        findLostMembers(a, pairs);
        findLostMembers(b, pairs.inverse());
    }

    /** Returns whether some class was edited, or the profiles have no method in common. */
    boolean differInBuild() {
        return !editedTopLevels.isEmpty() || !anyPair;
    }

    List<Suspect> ofA() {
        return select(a, pairs, b);
    }

    List<Suspect> ofB() {
        return select(b, pairs.inverse(), a);
    }

    @SuppressWarnings("ReferenceEquality") // One reader gives profiles of one build the same objects.
    private static boolean sameCode(MethodShape x, MethodShape y) {
        return x == y || Listings.code(x) == Listings.code(y);
    }

    /** A class's methods sort together, so one that pairs only in part has a paired method next to an unpaired one. */
    private void findLostMembers(List<MethodShape> shapes, IndexMap map) {
        for (int i = 1; i < shapes.size(); i++) {
            if ((map.inB(i) == NONE) != (map.inB(i - 1) == NONE)) {
                String name = shapes.get(i).name();
                if (JvmName.assume(name)
                        .owner()
                        .equals(JvmName.assume(shapes.get(i - 1).name()).owner())) {
                    editedTopLevels.add(JvmName.assume(name).topLevel());
                }
            }
        }
    }

    private List<Suspect> select(List<MethodShape> own, IndexMap map, List<MethodShape> other) {
        Set<String> names = new HashSet<>();
        Set<String> loaded = new HashSet<>();
        Set<String> targets = new HashSet<>();
        for (MethodShape shape : other) {
            names.add(shape.name());
            loaded.add(JvmName.assume(shape.name()).owner());
            for (Call call : shape.calls()) {
                targets.add(call.target());
            }
        }
        Set<String> called = new HashSet<>();
        for (String target : targets) {
            called.add(JvmName.assume(target).owner());
        }
        List<Suspect> suspects = new ArrayList<>();
        for (int i = 0; i < own.size(); i++) {
            String name = own.get(i).name();
            boolean mayHaveShifted = JvmName.hasNumber(name)
                    && editedTopLevels.contains(JvmName.assume(name).topLevel());
            boolean isGone = map.inB(i) == NONE
                    && !names.contains(name)
                    && (loaded.contains(JvmName.assume(name).owner())
                            || !called.contains(JvmName.assume(name).owner()));
            if ((mayHaveShifted || isGone)
                    && Aligner.hasFingerprints(own.get(i))
                    && own.get(i).counterCount() > 0) {
                suspects.add(new Suspect(i, own.get(i)));
            }
        }
        return suspects;
    }
}
