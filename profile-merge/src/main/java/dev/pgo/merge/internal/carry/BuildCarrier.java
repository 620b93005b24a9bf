package dev.pgo.merge.internal.carry;

import dev.pgo.diff.internal.match.CallLines;
import dev.pgo.diff.internal.match.Pairing;
import dev.pgo.diff.internal.projection.Projection;
import dev.pgo.diff.score.Status;
import dev.pgo.format.internal.place.Places;
import dev.pgo.format.internal.sum.ProfileSum;
import dev.pgo.format.model.Code;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain;
import dev.pgo.format.model.Toolchain.Trait;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Rewrites the records of an older build so that they can be added to a newer one's. */
final class BuildCarrier {
    private final Profile older;
    private final Profile newer;
    private final Ledger ledger;
    private final List<String> olderPhases;
    private final List<String> newerPhases;
    // Several records may go to one place, and a profile holds each place once: later ones start another layer.
    private final List<Map<MethodProfile, MethodProfile>> moved = new ArrayList<>();

    BuildCarrier(Profile older, Profile newer, Ledger ledger) {
        this.older = older;
        this.newer = newer;
        this.ledger = ledger;
        olderPhases = ProfileSum.phaseNames(older.header());
        newerPhases = ProfileSum.phaseNames(newer.header());
    }

    /**
     * Returns profiles that add up to the older build on the newer code.
     *
     * @param isGone tells the names that the newest day is known to lack
     */
    List<Profile> carry(Pairing pairing, Predicate<String> isGone) {
        Map<String, MethodProfile> byName = new HashMap<>();
        for (MethodProfile method : newer.methods()) {
            // Where all code is listed, two records of one name are two functions, or one as two units compiled it.
            if (method.shape().counterCount() > 0 && !older.header().toolchain().listsAllCode()) {
                byName.put(method.name(), method);
            }
        }
        List<MethodProfile> methods = older.methods();
        // A lambda that is gone, and whose number now belongs to another, is as dead as a name that a rebuild replaced.
        IntPredicate isDead = i -> pairing.isReplaced(i)
                || (pairing.inB(i) == Pairing.NONE
                        && methods.get(i).shape().counterCount() > 0
                        && byName.containsKey(methods.get(i).name())
                        && !hasNamesake(methods, i));
        Set<String> dead = new HashSet<>();
        IntStream.range(0, methods.size())
                .filter(isDead)
                .forEach(i -> dead.add(pairing.nameInB(methods.get(i).name())));
        CallLines lines = older.header().toolchain().sampled() ? CallLines.of(older, newer, pairing) : null;
        for (int i = 0; i < methods.size(); i++) {
            MethodProfile method = without(dead, pairing.inB(methods.get(i)));
            boolean paired = pairing.inB(i) != Pairing.NONE;
            MethodProfile target = paired ? newer.methods().get(pairing.inB(i)) : byName.get(method.name());
            if (isDead.test(i)
                    || (target != null && !canCarry(older.header().toolchain(), method.shape(), target.shape()))) {
                ledger.drop(method.counts());
                continue;
            }
            double dropped = ledger.dropped();
            NavigableMap<Integer, Integer> shifts = lines == null ? Collections.emptyNavigableMap() : lines.shifts(i);
            if (Places.in(method.shape())) {
                // Lines that the newer days did not sample are still there, and a sum unites them.
                String name = (target == null ? method : target).name();
                put(method.map(layer -> layer.withShape(layer.shape().withName(name))));
            } else if (target != null && !shifts.isEmpty()) {
                put(onto(CallLines.moved(method, shifts), target));
            } else if (target == null || method.shape().counterCount() == 0 || pairing.status(i) == Status.MATCHED) {
                put(method);
            } else {
                put(onto(method, target));
            }
            if (isGone.test((target == null ? method : target).name())) {
                ledger.strand(method.counts().total() - (ledger.dropped() - dropped));
            }
        }
        List<Profile> profiles = new ArrayList<>(List.of(Profile.of(older.header(), List.of(), older.skipped())));
        moved.forEach(layer -> profiles.add(Profile.of(older.header(), layer.values(), List.of())));
        return profiles;
    }

    /**
     * Returns whether an older record can add to a newer one. Estimates are rounded, so a compiler that needs whole
     * multiples takes only the counts of the same code.
     */
    static boolean canCarry(Toolchain toolchain, MethodShape before, MethodShape after) {
        Code then = before.code();
        Code now = after.code();
        return !toolchain.has(Trait.WHOLE_MULTIPLES)
                || (before.schema() == after.schema()
                        && (then == null || now == null || then.counters().equals(now.counters())));
    }

    /** Returns what an older record would have counted on a newer one's code, phase by phase. */
    private MethodProfile onto(MethodProfile method, MethodProfile target) {
        Projection projection = Projection.of(method.shape(), target.shape());
        ledger.carry(method.counts(), projection.alignment(), target.name());
        if (isOnlyRenamed(method.shape(), target.shape())) {
            // The sum unites the sites, of which the older record may have more.
            MethodShape shape = method.shape().withName(target.name());
            return method.withShape(shape);
        }
        // GraalVM lists only what ran, so what an older record lacks is a zero and not new code.
        boolean estimate = !older.header().toolchain().has(Trait.LISTS_ONLY_BRANCHES_THAT_RAN);
        List<Counts> layers = new ArrayList<>();
        for (int i = 0; i < olderPhases.size(); i++) {
            int same = newerPhases.indexOf(olderPhases.get(i));
            boolean ranThen = same >= 0 && target.layers().get(same).total() > 0;
            Counts model = ranThen ? target.layers().get(same) : target.counts();
            layers.add(projection.estimated(method.layers().get(i), estimate ? model : Counts.zero(target.shape())));
        }
        return new MethodProfile(layers);
    }

    private boolean isOnlyRenamed(MethodShape before, MethodShape after) {
        return !older.header().toolchain().has(Trait.LISTS_WHOLE_CLASSES)
                && before.schema() == after.schema()
                && before.valueCount() == after.valueCount();
    }

    private static boolean hasNamesake(List<MethodProfile> sorted, int index) {
        String name = sorted.get(index).name();
        return (index > 0 && sorted.get(index - 1).name().equals(name))
                || (index + 1 < sorted.size() && sorted.get(index + 1).name().equals(name));
    }

    private void put(MethodProfile method) {
        for (Map<MethodProfile, MethodProfile> layer : moved) {
            if (layer.putIfAbsent(method, method) == null) {
                return;
            }
        }
        moved.add(new TreeMap<>(Map.of(method, method)));
    }

    /** Moves the calls of functions whose names are dead to {@link Histogram#other()}, so that totals stay. */
    private static MethodProfile without(Set<String> dead, MethodProfile method) {
        if (dead.isEmpty() || method.shape().sites().isEmpty()) {
            return method;
        }
        return method.map(layer -> layer.map(count -> count, (site, seen) -> seen.without(dead)));
    }
}
