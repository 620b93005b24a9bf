package dev.pgo.diff.internal.pair;

import dev.pgo.diff.internal.align.BlockKeys;
import dev.pgo.diff.internal.align.Groups;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.LongConsumer;

/**
 * Finds methods that are alike but not equal, without comparing each with each. Only features that few methods have
 * are followed, so each gives a bounded number of leads.
 */
final class Resemblance {
    private static final int RARE = 4;

    private Resemblance() {}

    /** Offers the pairs within one scope that share more rare features with each other than with any third method. */
    static void search(
            List<Suspect> a, List<Suspect> b, Function<Suspect, String> scope, BiConsumer<Suspect, Suspect> offer) {
        Groups<Long> features = new Groups<>();
        for (int x = 0; x < a.size(); x++) {
            int index = x;
            forEachFeature(a.get(x), scope, feature -> features.addA(feature, index));
        }
        for (int y = 0; y < b.size(); y++) {
            int index = y;
            forEachFeature(b.get(y), scope, feature -> features.addB(feature, index));
        }
        Map<Lead, Integer> shared = new HashMap<>();
        for (Groups.Group group : features.all()) {
            if (group.a().size() <= RARE && group.b().size() <= RARE) {
                group.a().forEach(x -> group.b().forEach(y -> shared.merge(new Lead(x, y), 1, Integer::sum)));
            }
        }
        Best ofA = new Best(a.size());
        Best ofB = new Best(b.size());
        shared.forEach((lead, count) -> {
            ofA.offer(lead.x, lead.y, count);
            ofB.offer(lead.y, lead.x, count);
        });
        for (int x = 0; x < a.size(); x++) {
            int y = ofA.partner[x];
            if (y >= 0 && ofB.partner[y] == x) {
                offer.accept(a.get(x), b.get(y));
            }
        }
    }

    private static void forEachFeature(Suspect method, Function<Suspect, String> scope, LongConsumer action) {
        long salt = scope.apply(method).hashCode();
        for (long[] sorted : List.of(method.content.strictFeatures, method.content.outlineFeatures)) {
            for (int i = 0; i < sorted.length && !method.isBoilerplate(); i++) {
                if (i == 0 || sorted[i] != sorted[i - 1]) {
                    action.accept(BlockKeys.mix(salt, sorted[i]));
                }
            }
        }
    }

    private record Lead(int x, int y) {
        // Partners tend to have near indices, which the default hash would crowd into few buckets.
        @Override
        public int hashCode() {
            return Long.hashCode(BlockKeys.mix(x, y));
        }
    }

    /** Each method's best lead. A tie leaves it with none. */
    private static final class Best {
        final int[] partner;
        final int[] count;

        Best(int size) {
            partner = new int[size];
            count = new int[size];
            Arrays.fill(partner, -1);
        }

        void offer(int method, int other, int shared) {
            if (shared >= count[method]) {
                partner[method] = shared > count[method] ? other : -1;
                count[method] = shared;
            }
        }
    }
}
