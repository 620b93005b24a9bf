package dev.pgo.diff.internal.noise;

import dev.pgo.diff.internal.match.Alignment;
import dev.pgo.diff.internal.match.Pairing;
import dev.pgo.diff.internal.projection.Projection;
import dev.pgo.format.internal.place.Places;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * Puts the runs of A in the terms of B's code, so that a renamed or edited method is compared with itself. Counters that
 * B no longer has go to a second record of the method, since their loss is a change too.
 */
public final class Translation {
    private final List<MethodShape> a;
    private final List<MethodShape> b;
    private final Pairing pairing;
    private final Map<Integer, Projection> projections = new HashMap<>();

    /** Pairs the methods of the two sides' sums. */
    public Translation(Profile sumA, Profile sumB) {
        a = sumA.methods().stream().map(MethodProfile::shape).toList();
        b = sumB.methods().stream().map(MethodProfile::shape).toList();
        pairing = Pairing.of(sumA, sumB);
    }

    /** Translates a run of A, or their sum. Phases are added up. */
    public Profile apply(Profile run) {
        Set<MethodProfile> paired = new TreeSet<>();
        List<MethodProfile> others = new ArrayList<>();
        for (MethodProfile method : run.methods()) {
            int index = Collections.binarySearch(a, method.shape());
            if (index < 0
                    || Places.in(method.shape())
                    || pairing.inB(index) == Pairing.NONE
                    || method.shape().counterCount() != a.get(index).counterCount()) {
                others.add(new MethodProfile(method.counts()));
                continue;
            }
            long[] lost = new long[method.shape().counterCount()];
            Counts moved = move(method.counts(), index, lost);
            paired.add(new MethodProfile(moved));
            if (Arrays.stream(lost).anyMatch(count -> count != 0)) {
                others.add(new MethodProfile(Counts.of(
                        MethodShape.ofCounters(
                                moved.shape().name(), ~moved.shape().schema(), lost.length, List.of()),
                        lost,
                        List.of())));
            }
        }
        // A name and schema that B gave to another method stays with that one.
        paired.addAll(others);
        return Profile.of(run.header().toBuilder().phases(List.of()).build(), paired, List.of());
    }

    private Counts move(Counts counts, int index, long[] lost) {
        Projection projection =
                projections.computeIfAbsent(index, key -> Projection.of(a.get(key), b.get(pairing.inB(key))));
        Arrays.setAll(lost, i -> projection.alignment().counter(i) == Alignment.NONE ? counts.counter(i) : 0);
        return projection.aligned(counts).map(count -> count, (site, seen) -> pairing.inB(seen));
    }
}
