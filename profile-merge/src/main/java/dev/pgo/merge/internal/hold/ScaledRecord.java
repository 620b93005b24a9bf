package dev.pgo.merge.internal.hold;

import dev.pgo.diff.internal.match.Alignment;
import dev.pgo.format.internal.place.Places;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.Unsigned;
import java.util.Collections;

/** One record of a method, read by the indices of its newest shape and on the published profile's scale. */
final class ScaledRecord {
    final double total;
    final double scale;

    private final Counts counts;
    // The counters, and after them the edges where blocks are the counters.
    private final double[] values;

    ScaledRecord(Counts counts, MethodShape newest, double scale) {
        // A site of places is known by its block, so it moves with that.
        this.counts = Places.in(newest) ? Places.onto(counts, newest) : counts;
        this.scale = scale;
        total = counts.total() * scale;
        MethodShape own = counts.shape();
        int counters = newest.counterCount();
        values = new double[counters + (newest.blocksCounted() ? newest.edges().size() : 0)];
        if (own.schema() == newest.schema() && own.valueCount() == newest.valueCount()) {
            for (int i = 0; i < values.length; i++) {
                values[i] = scale * Unsigned.toDouble(i < counters ? counts.counter(i) : counts.edge(i - counters));
            }
        } else {
            Alignment alignment = Alignment.of(own, newest);
            for (int i = 0; i < own.counterCount(); i++) {
                if (alignment.counter(i) != Alignment.NONE) {
                    values[alignment.counter(i)] = scale * Unsigned.toDouble(counts.counter(i));
                }
            }
        }
    }

    int size() {
        return values.length;
    }

    double value(int index) {
        return values[index];
    }

    double peak() {
        double peak = 0;
        for (double value : values) {
            peak = Math.max(peak, value);
        }
        return peak;
    }

    /** Returns what the site of that kind and key saw, unscaled. */
    Histogram seen(Site site) {
        int at = Collections.binarySearch(counts.shape().sites(), site);
        return at < 0 ? Histogram.EMPTY : counts.site(at);
    }

    /** Returns how often a site saw a value, unscaled. */
    double count(Site site, String value) {
        Histogram seen = seen(site);
        int at = Collections.binarySearch(seen.values(), new Histogram.Value(value, 1));
        return at < 0 ? 0 : Unsigned.toDouble(seen.values().get(at).count());
    }
}
