package dev.pgo.merge;

import dev.pgo.diff.internal.projection.ArmOrder;
import dev.pgo.diff.internal.score.MethodTable;
import dev.pgo.diff.internal.score.Ranking;
import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.Chunk;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Cuts the runs of a large program down to the methods that ran most in all of them together. */
final class HottestMethods {
    private final Set<String> names = new HashSet<>();
    private final Map<List<MethodShape>, Chunk> known = new ConcurrentHashMap<>();
    private final BlendForecast.@Nullable Narrowed cut;

    HottestMethods(List<ProfileSource> runs, int most) {
        MethodTable sum = new MethodTable(ArmOrder.sum(runs));
        double[] totals = new double[sum.size()];
        Arrays.setAll(totals, sum::total);
        Ranking ran = new Ranking(totals);
        double kept = 0;
        for (int rank = 0; rank < Math.min(most, ran.size()); rank++) {
            names.add(sum.shape(ran.get(rank)).name());
            kept += totals[ran.get(rank)];
        }
        cut = ran.size() <= most ? null : new BlendForecast.Narrowed(names.size(), sum.share(kept));
    }

    /** Returns what is kept, or null if that is all that ran. */
    BlendForecast.@Nullable Narrowed cut() {
        return cut;
    }

    ProfileSource of(ProfileSource run) {
        if (cut == null) {
            return run;
        }
        Profile part = run.read().filter(method -> names.contains(method.name()));
        // Profiles that share their lists of shapes are added and paired much faster.
        List<Chunk> shared = part.chunks().stream()
                .map(chunk ->
                        known.computeIfAbsent(chunk.shapes(), shapes -> chunk).withLayers(chunk.layers()))
                .toList();
        return ProfileSource.of(run.name(), Profile.ofChunks(part.header(), shared, part.skipped()));
    }
}
