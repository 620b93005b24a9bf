package dev.pgo.diff.internal.pair;

import dev.pgo.diff.internal.align.IndexMap;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodShape;
import java.util.List;

/** B's names for A's methods and types. */
public final class Renames {
    public Renames(List<MethodShape> a, List<MethodShape> b, IndexMap pairs) {}

    public Histogram apply(Histogram histogram) {
        return histogram;
    }

    public String apply(String name) {
        return name;
    }
}
