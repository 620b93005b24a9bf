package dev.pgo.format.internal.sum;

import dev.pgo.format.model.Chunk;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.Unsigned;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The sum of chunks that have the very same shapes, which is a vector add. */
final class ChunkSum {
    final List<MethodShape> shapes;
    final Map<String, Tally> phases = new HashMap<>(2);
    // The time of the newest input that was added.
    long last = Long.MIN_VALUE;

    private final BitSet sampled = new BitSet();
    private final int valueCount;
    private final int siteCount;

    ChunkSum(List<MethodShape> shapes) {
        this.shapes = shapes;
        int values = 0;
        int sites = 0;
        for (MethodShape shape : shapes) {
            values += shape.valueCount();
            List<Site> own = shape.sites();
            for (int i = 0; i < own.size(); i++) {
                sampled.set(sites++, own.get(i).sampled());
            }
        }
        valueCount = values;
        siteCount = sites;
    }

    /** Returns a measure of the memory that this holds. */
    int size() {
        return shapes.size() + valueCount + siteCount;
    }

    /** Adds one phase of one input. */
    void add(String phase, Chunk.Layer layer, Scale scale, long time) {
        last = Math.max(last, time);
        Tally tally = tally(phase);
        tally.values.addAll(layer, scale.counts());
        for (int i = 0; i < siteCount; i++) {
            Histogram site = layer.site(i);
            if (site.isEmpty()) {
                continue;
            }
            if (sampled.get(i)) {
                double toSize = scale.sampleSize() > 0 ? scale.sampleSize() / Unsigned.toDouble(site.total()) : 1;
                tally.site(i).add(site.scaled(toSize), scale.samples());
            } else {
                tally.site(i).add(site, scale.counts());
            }
        }
    }

    Chunk rounded(List<String> phaseNames) {
        List<Chunk.Layer> layers = new ArrayList<>();
        for (String phase : phaseNames) {
            layers.add(tally(phase).rounded());
        }
        return new Chunk(shapes, layers);
    }

    private Tally tally(String phase) {
        Tally tally = phases.get(phase);
        if (tally == null) {
            tally = new Tally(new Sums(valueCount), siteCount);
            phases.put(phase, tally);
        }
        return tally;
    }
}
