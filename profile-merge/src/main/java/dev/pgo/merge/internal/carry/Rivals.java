package dev.pgo.merge.internal.carry;

import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.Profile;
import dev.pgo.format.sum.ProfileSum;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** Decides between schemas of one name inside one input, such as the plain sum of a day on which the code changed. */
final class Rivals {
    private Rivals() {}

    /** Returns whether a record shares its name with a neighbour. */
    static boolean hasRival(List<MethodProfile> sorted, int index) {
        String name = sorted.get(index).name();
        return (index > 0 && sorted.get(index - 1).name().equals(name))
                || (index + 1 < sorted.size() && sorted.get(index + 1).name().equals(name));
    }

    /** Returns the names that have several schemas with counters. */
    static List<String> names(Profile profile) {
        List<MethodProfile> counted = profile.methods().stream()
                .filter(method -> method.shape().counterCount() > 0)
                .toList();
        return IntStream.range(0, counted.size())
                .filter(index -> hasRival(counted, index))
                .mapToObj(index -> counted.get(index).name())
                .distinct()
                .toList();
    }

    /**
     * Where an older build has all of a name's schemas but one, that one is the newest, and takes the counts of the
     * rest. Two versions of a library that are always loaded side by side stay apart.
     */
    static Profile settle(Profile sum, Profile older, Ledger ledger) {
        BuildCarrier carrier = new BuildCarrier(sum, sum, ledger);
        List<MethodProfile> methods = sum.methods();
        List<MethodProfile> kept = new ArrayList<>();
        ProfileSum settled = new ProfileSum();
        for (int from = 0, to = 0; from < methods.size(); from = to) {
            while (to < methods.size()
                    && methods.get(to).name().equals(methods.get(from).name())) {
                to++;
            }
            List<MethodProfile> rivals = methods.subList(from, to);
            List<MethodProfile> fresh = rivals.size() == 1
                    ? List.of()
                    : rivals.stream()
                            .filter(rival -> Collections.binarySearch(older.methods(), rival) < 0)
                            .toList();
            if (fresh.size() != 1 || fresh.get(0).shape().counterCount() == 0) {
                kept.addAll(rivals);
                continue;
            }
            kept.add(fresh.get(0));
            for (MethodProfile rival : rivals) {
                if (!fresh.contains(rival)) {
                    settled.addSum(
                            Profile.of(sum.header(), List.of(carrier.onto(rival, fresh.get(0))), List.of()), 1, 0);
                }
            }
        }
        if (kept.size() == methods.size()) {
            return sum;
        }
        settled.addSum(Profile.of(sum.header(), kept, sum.skipped()), 1, 0);
        return settled.finish(sum.header());
    }
}
