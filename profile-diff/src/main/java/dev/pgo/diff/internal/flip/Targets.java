package dev.pgo.diff.internal.flip;

import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.Unsigned;
import java.util.Collections;
import org.jspecify.annotations.Nullable;

/** The types or functions that one call reached in one profile. */
final class Targets {
    static final int MEGAMORPHIC = 3;

    final Histogram histogram;
    final Histogram.Value top;
    final Histogram.@Nullable Value second;

    /** How many independent observations the counts stand for. */
    final double trials;

    private final double total;

    /** Takes a histogram with at least one value. */
    Targets(Histogram histogram, double mostTrials) {
        this.histogram = histogram;
        total = Unsigned.toDouble(histogram.total());
        trials = Math.min(total, mostTrials);
        Histogram.Value best = histogram.values().get(0);
        Histogram.Value next = null;
        for (int i = 1; i < histogram.values().size(); i++) {
            Histogram.Value value = histogram.values().get(i);
            if (Long.compareUnsigned(value.count(), best.count()) > 0) {
                next = best;
                best = value;
            } else if (next == null || Long.compareUnsigned(value.count(), next.count()) > 0) {
                next = value;
            }
        }
        top = best;
        second = next;
    }

    /** Returns 1, 2 or {@link #MEGAMORPHIC}. */
    int morphism() {
        return histogram.other() != 0
                ? MEGAMORPHIC
                : Math.min(MEGAMORPHIC, histogram.values().size());
    }

    /** Returns the share of the value with that value's name. */
    double share(Histogram.@Nullable Value like) {
        int at = like == null ? -1 : Collections.binarySearch(histogram.values(), like);
        return at < 0 ? 0 : Unsigned.toDouble(histogram.values().get(at).count()) / total;
    }

    double hits(Histogram.@Nullable Value like) {
        return share(like) * trials;
    }

    /** Returns the part of the calls that went elsewhere in another profile. */
    double moved(Targets other) {
        double shared = Math.min(
                Unsigned.toDouble(histogram.other()) / total, Unsigned.toDouble(other.histogram.other()) / other.total);
        for (Histogram.Value value : histogram.values()) {
            shared += Math.min(share(value), other.share(value));
        }
        return Math.max(0, 1 - shared);
    }

    String describe(Histogram.Value value) {
        return Words.percent(share(value)) + " " + value.name();
    }
}
