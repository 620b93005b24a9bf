package dev.pgo.format.sum;

import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.Unsigned;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Scales single counts, histograms and records to whole numbers. A count above zero stays above zero. */
public final class Rescaled {
    private Rescaled() {}

    /** Scales an unsigned count. */
    public static long count(long count, double factor) {
        if (count == 0 || factor == 1) {
            return count;
        }
        long scaled = nearest(Unsigned.toDouble(count) * factor);
        return scaled == 0 ? 1 : scaled;
    }

    /** Scales the counts and bytes of a histogram. */
    public static Histogram histogram(Histogram histogram, double factor) {
        if (histogram.isEmpty() || factor == 1) {
            return histogram;
        }
        List<Histogram.Value> values = new ArrayList<>();
        for (Histogram.Value value : histogram.values()) {
            values.add(new Histogram.Value(value.name(), count(value.count(), factor), count(value.bytes(), factor)));
        }
        return new Histogram(values, count(histogram.other(), factor));
    }

    /** Scales a record. Its sampled histograms stay as they are, since they tell shares and not amounts. */
    public static MethodProfile method(MethodProfile method, double factor) {
        if (factor == 1) {
            return method;
        }
        List<Counts> layers = new ArrayList<>();
        for (Counts layer : method.layers()) {
            long[] values = layer.values();
            Arrays.setAll(values, i -> count(values[i], factor));
            List<Histogram> sites = new ArrayList<>();
            for (Site site : method.shape().sites()) {
                sites.add(histogram(layer.site(sites.size()), site.sampled() ? 1 : factor));
            }
            layers.add(Counts.of(method.shape(), values, sites));
        }
        return new MethodProfile(layers);
    }

    /** Returns the nearest unsigned count, saturated. */
    public static long nearest(double value) {
        if (value >= 0x1p64) {
            return Unsigned.MAX;
        }
        return value >= 0x1p63 ? (long) (value - 0x1p63) | Long.MIN_VALUE : Math.round(value);
    }
}
