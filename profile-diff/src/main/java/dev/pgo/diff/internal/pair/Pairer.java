package dev.pgo.diff.internal.pair;

import dev.pgo.diff.internal.align.IndexMap;
import dev.pgo.format.model.MethodShape;
import java.util.List;

/** Pairs two sorted lists of shapes. */
public final class Pairer {
    private Pairer() {}

    public static IndexMap pair(List<MethodShape> a, List<MethodShape> b) {
        IndexMap pairs = new IndexMap(a.size(), b.size());
        for (int pass = 0; pass < 2; pass++) {
            for (int i = 0, j = 0; i < a.size() && j < b.size(); ) {
                int order = pass == 0 ? a.get(i).compareTo(b.get(j)) : a.get(i).name().compareTo(b.get(j).name());
                if (order < 0 || pairs.inB(i) >= 0 || a.get(i).counterCount() == 0) {
                    i++;
                } else if (order > 0 || pairs.inA(j) >= 0 || b.get(j).counterCount() == 0) {
                    j++;
                } else {
                    pairs.link(i++, j++);
                }
            }
        }
        return pairs;
    }
}
