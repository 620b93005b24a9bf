package dev.pgo.diff.internal.projection;

import dev.pgo.diff.internal.align.Aligner;
import dev.pgo.format.ProfileSource;
import dev.pgo.format.internal.sum.ProfileSum;
import dev.pgo.format.model.Chunk;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain.Trait;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;

/**
 * Lets the runs of several builds be added count by count. An edit that swaps the arms of a branch leaves the schema alone,
 * so each such method is put in the order of the first run that had it. It is not safe for several threads.
 */
public final class ArmOrder {
    private final Map<MethodShape, MethodShape> first = new TreeMap<>();

    // Runs of one build share their chunks' lists of shapes, so those that were in order last time are passed over.
    private Set<List<MethodShape>> inOrder = Set.of();

    /** Returns the plain sum of some runs, and shows each to an observer as it is read. */
    public static Profile sum(List<ProfileSource> runs, BiConsumer<ProfileSource, Profile> observer) {
        return ProfileSum.of(runs, observer, new ArmOrder()::of);
    }

    /** Returns the plain sum of some runs. */
    public static Profile sum(List<ProfileSource> runs) {
        return sum(runs, (source, run) -> {});
    }

    /** Returns a run with its arms in order. */
    public Profile of(Profile run) {
        if (!run.header().toolchain().has(Trait.LISTS_WHOLE_CLASSES)) {
            return run;
        }
        Set<List<MethodShape>> before = inOrder;
        inOrder = Collections.newSetFromMap(new IdentityHashMap<>());
        boolean swapped = false;
        for (Chunk chunk : run.chunks()) {
            if (before.contains(chunk.shapes())
                    || chunk.shapes().stream().filter(this::isSwapped).toList().isEmpty()) {
                inOrder.add(chunk.shapes());
            } else {
                swapped = true;
            }
        }
        return swapped ? run.map(this::inOrder) : run;
    }

    private boolean isSwapped(MethodShape shape) {
        MethodShape known = first.computeIfAbsent(shape, own -> own);
        return known.valueCount() == shape.valueCount() && !Aligner.sameSchema(known, shape);
    }

    private MethodProfile inOrder(MethodProfile method) {
        if (!isSwapped(method.shape())) {
            return method;
        }
        MethodShape known = Objects.requireNonNull(first.get(method.shape()));
        Projection projection = Projection.of(method.shape(), known);
        return method.map(layer -> projection.estimated(layer, Counts.zero(known)));
    }
}
