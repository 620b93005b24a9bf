package dev.pgo.diff.internal.flip;

import dev.pgo.diff.decisions.Flip.Choice;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.Toolchain.CompilerRules.Guards;
import dev.pgo.format.model.Unsigned;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The types, functions or sizes that one site saw in one profile.
 *
 * @param shares of the total, by name
 * @param other the share of the values that were not kept
 * @param trials how many independent observations the total stands for
 */
record Targets(Map<String, Double> shares, double other, double total, double trials) {
    /** HotSpot starts to record types after the first calls, and stops after some thousands: it misses one this rare. */
    private static final double RARE = 0.001;

    private static final Comparator<Choice.Value> MOST_FIRST =
            Comparator.comparingDouble(Choice.Value::share).reversed().thenComparing(Choice.Value::name);

    /** Takes a histogram with at least one value. */
    static Targets of(Histogram histogram, double trials) {
        double total = Unsigned.toDouble(histogram.total());
        Map<String, Double> shares = new HashMap<>();
        for (Histogram.Value value : histogram.values()) {
            shares.put(value.name(), Unsigned.toDouble(value.count()) / total);
        }
        return new Targets(shares, Unsigned.toDouble(histogram.other()) / total, total, trials);
    }

    double share(String name) {
        return shares.getOrDefault(name, 0.0);
    }

    List<Choice.Value> ranked() {
        List<Choice.Value> ranked = new ArrayList<>();
        shares.forEach((name, share) -> ranked.add(new Choice.Value(name, share)));
        ranked.sort(MOST_FIRST);
        return ranked;
    }

    /** Leaves out the rare types, and those that are little more common than in a profile where they are rare. */
    Targets withoutRare(Targets peer) {
        Map<String, Double> common = new HashMap<>(shares);
        String top = ranked().get(0).name();
        common.keySet()
                .removeIf(name -> !name.equals(top)
                        && (share(name) < RARE || (peer.share(name) < RARE && share(name) < 10 * peer.share(name))));
        return new Targets(common, other < RARE ? 0 : other, total, trials);
    }

    /** Returns the shares that are nearest to another profile's, among those that chance could have turned into these. */
    Targets toward(Targets peer, Chance chance) {
        Map<String, Double> nearest = new HashMap<>(shares);
        peer.shares.forEach((name, share) -> {
            if (!chance.isAbsent(trials, share * peer.trials, peer.trials)) {
                nearest.putIfAbsent(name, 0.0);
            }
        });
        nearest.replaceAll((name, share) -> Math.max(
                chance.low(share * trials, trials), Math.min(chance.high(share * trials, trials), peer.share(name))));
        return new Targets(nearest, other, total, trials);
    }

    /** Returns what a compiler tests for at a site that is hot enough. */
    Choice.Tests tests(Guards rule) {
        List<Choice.Value> ranked = ranked();
        if (other == 0 && ranked.size() <= rule.allUpTo()) {
            return new Choice.Tests(
                    ranked.size() == 1 ? Choice.Basis.ONE_TYPE : Choice.Basis.TWO_TYPES, ranked, ranked.get(0));
        }
        List<Choice.Value> tested = new ArrayList<>();
        double rest = 1;
        for (Choice.Value value : ranked) {
            // Shares are quotients, so one that is just enough may be a hair short.
            double share = value.share() + 1e-12;
            // A compiler cannot test for a function that it cannot name, and LLVM then tries none of the rarer ones.
            if (tested.size() == rule.most()
                    || value.name().startsWith(Histogram.UNKNOWN_TARGET)
                    || share < Math.max(rule.ofRest() * rest, rule.ofAll())
                    || share * total < rule.fromCount()) {
                break;
            }
            if (rule.canGuard(value.name())) {
                tested.add(value);
                rest -= value.share();
            }
        }
        return new Choice.Tests(
                rule.allUpTo() > 0 ? Choice.Basis.MANY_TYPES : Choice.Basis.SHARES, tested, ranked.get(0));
    }

    /** Returns the part of the observations that went elsewhere in another profile. */
    double moved(Targets peer) {
        double shared = Math.min(other, peer.other);
        for (Choice.Value value : ranked()) {
            shared += Math.min(value.share(), peer.share(value.name()));
        }
        return Math.max(0, 1 - shared);
    }
}
