package dev.pgo.format.internal.sum;

import dev.pgo.format.internal.place.Places;
import dev.pgo.format.model.Chunk;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Site;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The sum of the records of one name whose blocks are {@link Places}. It has every place and site that any has. */
final class PlaceSum implements RecordSum {
    private final Map<String, Tally> phases = new HashMap<>(2);
    private MethodShape all;

    PlaceSum(MethodShape first) {
        all = first;
    }

    @Override
    public void add(MethodShape shape, ChunkSum chunk, int valueAt, int siteAt) {
        MethodShape before = all;
        all = Places.widened(before, shape);
        int[] blocks = Places.indices(shape, all);
        Set<Site> sites = new TreeSet<>(all.sites());
        shape.sites().forEach(site -> sites.add(Places.site(site.kind(), blocks[site.block()])));
        if (sites.size() > before.sites().size() || all.valueCount() > before.valueCount()) {
            all = all.withSites(List.copyOf(sites));
            int[] moved = Places.indices(before, all);
            phases.replaceAll((phase, narrow) -> addTo(empty(), before, moved, narrow, 0, 0));
        }
        chunk.phases.forEach((phase, from) -> addTo(tally(phase), shape, blocks, from, valueAt, siteAt));
    }

    @Override
    public MethodProfile rounded(List<String> phaseNames) {
        List<Counts> layers = new ArrayList<>();
        for (String phase : phaseNames) {
            Chunk.Layer layer = tally(phase).rounded();
            layers.add(Counts.of(all, layer.values(), List.of(layer.sites())));
        }
        return new MethodProfile(layers);
    }

    private Tally addTo(Tally to, MethodShape shape, int[] blocks, Tally from, int valueAt, int siteAt) {
        // The entries come before the blocks.
        to.values.add(0, from.values, valueAt, 1);
        for (int i = 0; i < blocks.length; i++) {
            to.values.add(1 + blocks[i], from.values, valueAt + 1 + i, 1);
        }
        for (int i = 0; i < shape.sites().size(); i++) {
            Site site = shape.sites().get(i);
            SiteSum seen = from.sites[siteAt + i];
            if (seen != null) {
                to.site(Collections.binarySearch(all.sites(), Places.site(site.kind(), blocks[site.block()])))
                        .add(seen);
            }
        }
        return to;
    }

    private Tally tally(String phase) {
        return phases.computeIfAbsent(phase, name -> empty());
    }

    private Tally empty() {
        return new Tally(new Sums(all.valueCount()), all.sites().size());
    }
}
