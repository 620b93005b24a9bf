package dev.pgo.format.internal.sum;

import dev.pgo.format.model.Chunk;
import dev.pgo.format.model.Histogram;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The sums of one or more methods in one phase, laid out as a {@link Chunk.Layer}. */
final class Tally {
    final Sums values;
    // Null where a site has seen nothing.
    final @Nullable SiteSum[] sites;

    Tally(Sums values, int sites) {
        this.values = values;
        this.sites = new SiteSum[sites];
    }

    SiteSum site(int index) {
        SiteSum site = sites[index];
        if (site == null) {
            site = new SiteSum();
            sites[index] = site;
        }
        return site;
    }

    Chunk.Layer rounded() {
        Histogram[] histograms = new Histogram[sites.length];
        Arrays.fill(histograms, Histogram.EMPTY);
        for (int i = 0; i < sites.length; i++) {
            SiteSum site = sites[i];
            if (site != null) {
                histograms[i] = site.rounded();
            }
        }
        return new Chunk.Layer(values.rounded(), histograms);
    }
}
