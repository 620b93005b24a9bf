package dev.pgo.diff.internal.pair;

import static dev.pgo.diff.internal.align.IndexMap.NONE;

import dev.pgo.diff.internal.align.Aligner;
import dev.pgo.diff.internal.align.IndexMap;
import dev.pgo.format.model.MethodShape;
import java.util.ArrayList;
import java.util.List;

/** Pairs by name and schema, and then by name alone. A merged profile can hold several schemas of one name. */
final class NameJoin {
    private static final int MOST_VARIANTS_COMPARED = 64;

    private final List<MethodShape> a;
    private final List<MethodShape> b;
    private final IndexMap pairs;
    private int nextA;
    private int nextB;
    private boolean sameShapes;

    NameJoin(List<MethodShape> a, List<MethodShape> b, IndexMap pairs) {
        this.a = a;
        this.b = b;
        this.pairs = pairs;
    }

    /** Links what it can, and returns whether the lists hold the very same shapes, as runs of one build often do. */
    boolean run() {
        int sizeA = a.size();
        int sizeB = b.size();
        sameShapes = sizeA == sizeB;
        while (nextA < sizeA && nextB < sizeB) {
            step();
        }
        if (!sameShapes) {
            joinByName(free(a, pairs), free(b, pairs.inverse()));
        }
        return sameShapes;
    }

    @SuppressWarnings("ReferenceEquality") // One reader gives profiles of one build the same objects.
    private void step() {
        MethodShape before = a.get(nextA);
        MethodShape after = b.get(nextB);
        sameShapes &= before == after;
        int order = before == after ? 0 : before.compareTo(after);
        if (order == 0 && before.counterCount() > 0 && Aligner.sameSchema(before, after)) {
            pairs.link(nextA, nextB);
        }
        nextA += order <= 0 ? 1 : 0;
        nextB += order >= 0 ? 1 : 0;
    }

    private static List<Integer> free(List<MethodShape> shapes, IndexMap pairs) {
        List<Integer> free = new ArrayList<>();
        for (int i = 0; i < shapes.size(); i++) {
            if (pairs.inB(i) == NONE && shapes.get(i).counterCount() > 0) {
                free.add(i);
            }
        }
        return free;
    }

    private void joinByName(List<Integer> freeA, List<Integer> freeB) {
        int x = 0;
        int y = 0;
        while (x < freeA.size() && y < freeB.size()) {
            int order = a.get(freeA.get(x)).name().compareTo(b.get(freeB.get(y)).name());
            int endA = order <= 0 ? endOfName(a, freeA, x) : x;
            int endB = order >= 0 ? endOfName(b, freeB, y) : y;
            if (order == 0) {
                linkVariants(freeA.subList(x, endA), freeB.subList(y, endB));
            }
            x = endA;
            y = endB;
        }
    }

    private static int endOfName(List<MethodShape> shapes, List<Integer> free, int start) {
        String name = shapes.get(free.get(start)).name();
        int end = start + 1;
        while (end < free.size() && shapes.get(free.get(end)).name().equals(name)) {
            end++;
        }
        return end;
    }

    /** Links the variants that are most alike first. Where content says nothing, they go in schema order. */
    private void linkVariants(List<Integer> ofA, List<Integer> ofB) {
        long combinations = (long) ofA.size() * ofB.size();
        if (combinations > 1 && combinations <= MOST_VARIANTS_COMPARED) {
            List<Variants> all = new ArrayList<>();
            for (int i : ofA) {
                Content content = new Content(a.get(i));
                for (int j : ofB) {
                    all.add(new Variants(content.similarity(new Content(b.get(j))), i, j));
                }
            }
            all.sort((x, y) -> Double.compare(y.similarity, x.similarity));
            all.forEach(variants -> pairs.link(variants.i, variants.j));
        } else {
            for (int k = 0; k < Math.min(ofA.size(), ofB.size()); k++) {
                pairs.link(ofA.get(k), ofB.get(k));
            }
        }
    }

    private record Variants(double similarity, int i, int j) {}
}
