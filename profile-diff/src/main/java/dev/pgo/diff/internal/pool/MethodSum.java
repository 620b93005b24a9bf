package dev.pgo.diff.internal.pool;

import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.Unsigned;
import dev.pgo.format.support.ProfileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;

/** The running sum of one name and schema. It has the first record's offsets and lines, and the sites of all. */
final class MethodSum {
    private static final class Layer {
        final long[] values;
        final Map<Site, Histogram> sites = new TreeMap<>();

        Layer(int size) {
            values = new long[size];
        }
    }

    private final MethodShape shape;
    private final TreeSet<Site> sites;
    private final List<Layer> layers = new ArrayList<>(1);

    MethodSum(MethodShape shape) {
        this.shape = shape;
        this.sites = new TreeSet<>(shape.sites());
    }

    void add(String input, int layerIndex, Counts counts) {
        MethodShape theirs = counts.shape();
        if (theirs.valueCount() != shape.valueCount() || theirs.counterCount() != shape.counterCount()) {
            throw new ProfileException(
                    input + ": " + shape.name() + " has the schema of an earlier input but other counters",
                    "Give profiles of one build.");
        }
        Layer layer = layer(layerIndex);
        long[] values = counts.values();
        for (int i = 0; i < values.length; i++) {
            layer.values[i] = Unsigned.add(layer.values[i], values[i]);
        }
        if (!theirs.sites().equals(shape.sites())) {
            sites.addAll(theirs.sites());
        }
        for (int i = 0; i < theirs.sites().size(); i++) {
            if (!counts.site(i).isEmpty()) {
                layer.sites.merge(theirs.sites().get(i), counts.site(i), Histogram::plus);
            }
        }
    }

    MethodProfile toMethod(int layerCount) {
        MethodShape whole = sites.size() == shape.sites().size() ? shape : shape.withSites(List.copyOf(sites));
        List<Counts> counts = new ArrayList<>(layerCount);
        for (int i = 0; i < layerCount; i++) {
            Layer layer = layer(i);
            List<Histogram> histograms = new ArrayList<>(sites.size());
            sites.forEach(site -> histograms.add(layer.sites.getOrDefault(site, Histogram.EMPTY)));
            counts.add(Counts.of(whole, layer.values, histograms));
        }
        return new MethodProfile(counts);
    }

    private Layer layer(int index) {
        while (layers.size() <= index) {
            layers.add(new Layer(shape.valueCount()));
        }
        return layers.get(index);
    }
}
