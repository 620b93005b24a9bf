package dev.pgo.merge.internal.carry;

import dev.pgo.diff.match.Alignment;
import dev.pgo.diff.match.Pairing;
import dev.pgo.diff.match.Status;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain;
import dev.pgo.format.sum.ProfileSum;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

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

    /** Returns profiles that add up to the older build on the newer code. */
    List<Profile> carry(Pairing pairing) {
        Map<String, MethodProfile> byName = new HashMap<>();
        for (MethodProfile method : newer.methods()) {
            if (method.shape().counterCount() > 0) {
                byName.put(method.name(), method);
            }
        }
        List<MethodProfile> methods = older.methods();
        List<MethodProfile> targets = newer.methods();
        for (int i = 0; i < methods.size(); i++) {
            MethodProfile method = withNewerNames(methods.get(i), pairing);
            MethodProfile namesake = byName.get(method.name());
            if (pairing.inB(i) != Pairing.NONE) {
                put(pairing.status(i) == Status.MATCHED ? method : onto(method, targets.get(pairing.inB(i))));
            } else if (namesake == null || method.shape().counterCount() == 0) {
                put(method);
            } else if (Rivals.hasRival(methods, i)) {
                put(onto(method, namesake));
            } else {
                // A lambda that is gone, and whose number now belongs to another.
                ledger.drop(method.counts());
            }
        }
        List<Profile> profiles = new ArrayList<>(List.of(Profile.of(older.header(), List.of(), older.skipped())));
        moved.forEach(layer -> profiles.add(Profile.of(older.header(), layer.values(), List.of())));
        return profiles;
    }

    /** Returns what an older record would have counted on a newer one's code, phase by phase. */
    MethodProfile onto(MethodProfile method, MethodProfile target) {
        Alignment alignment = Alignment.of(method.shape(), target.shape());
        ledger.carry(method.counts(), alignment, target.name());
        // GraalVM lists only what ran, so what an older record lacks is a zero and not new code.
        boolean estimate = !older.header().toolchain().equals(Toolchain.GRAALVM);
        List<Counts> layers = new ArrayList<>();
        for (int i = 0; i < olderPhases.size(); i++) {
            int same = newerPhases.indexOf(olderPhases.get(i));
            boolean ranThen = same >= 0 && target.layers().get(same).total() > 0;
            Counts model = ranThen ? target.layers().get(same) : target.counts();
            layers.add(new Estimate(method.layers().get(i), estimate ? model : Counts.zero(target.shape()), alignment)
                    .counts());
        }
        return new MethodProfile(layers);
    }

    private void put(MethodProfile method) {
        for (Map<MethodProfile, MethodProfile> layer : moved) {
            if (layer.putIfAbsent(method, method) == null) {
                return;
            }
        }
        moved.add(new TreeMap<>(Map.of(method, method)));
    }

    /** Follows renumbered lambdas and anonymous classes into the histograms that name them. */
    private static MethodProfile withNewerNames(MethodProfile method, Pairing pairing) {
        if (method.shape().sites().isEmpty()) {
            return method;
        }
        List<Counts> layers = new ArrayList<>();
        for (Counts layer : method.layers()) {
            layers.add(Counts.of(
                    layer.shape(),
                    layer.values(),
                    layer.sites().stream().map(pairing::inB).toList()));
        }
        return new MethodProfile(layers);
    }
}
