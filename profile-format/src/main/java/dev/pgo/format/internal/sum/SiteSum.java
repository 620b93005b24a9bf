package dev.pgo.format.internal.sum;

import dev.pgo.format.model.Histogram;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The sum of one site's histograms. It keeps every value, since cutting the rare ones would not be associative. */
final class SiteSum {
    private static final int SEARCHED = 8;

    private final List<String> names = new ArrayList<>(1);
    private @Nullable Map<String, Integer> indices;
    // "Other", then the count and the bytes of each name.
    private final Sums sums = new Sums(3);

    void add(Histogram histogram, Factor factor) {
        sums.add(0, histogram.other(), factor);
        List<Histogram.Value> values = histogram.values();
        for (int i = 0; i < values.size(); i++) {
            Histogram.Value value = values.get(i);
            int slot = slot(value.name());
            sums.add(slot, value.count(), factor);
            sums.add(slot + 1, value.bytes(), factor);
        }
    }

    void add(SiteSum other) {
        sums.add(0, other.sums, 0, 1);
        for (int i = 0; i < other.names.size(); i++) {
            sums.add(slot(other.names.get(i)), other.sums, 1 + 2 * i, 2);
        }
    }

    Histogram rounded() {
        long[] rounded = sums.rounded();
        List<Histogram.Value> values = new ArrayList<>(names.size());
        for (int i = 0; i < names.size(); i++) {
            values.add(new Histogram.Value(names.get(i), rounded[1 + 2 * i], rounded[2 + 2 * i]));
        }
        return new Histogram(values, rounded[0]);
    }

    private int slot(String name) {
        int index = indices == null ? names.indexOf(name) : indices.getOrDefault(name, -1);
        return 1 + 2 * (index >= 0 ? index : append(name));
    }

    private int append(String name) {
        names.add(name);
        if (names.size() > SEARCHED) {
            if (indices == null) {
                indices = new HashMap<>();
            }
            for (int i = indices.size(); i < names.size(); i++) {
                indices.put(names.get(i), i);
            }
        }
        if (sums.size() < 1 + 2 * names.size()) {
            sums.grow(2 * sums.size() - 1);
        }
        return names.size() - 1;
    }
}
