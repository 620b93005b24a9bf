package dev.pgo.collector.internal.counts;

import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** What was counted between two readings of one measurement. A call that was under way can make the earlier reading 1 too high, so differences stop at zero. */
public final class CountDifference {
    private CountDifference() {}

    /** Returns the later profile less the earlier, phase by phase. */
    public static Profile of(Profile later, Profile earlier) {
        List<MethodProfile> records = new ArrayList<>();
        for (MethodProfile method : later.methods()) {
            int index = Collections.binarySearch(earlier.methods(), method);
            List<Counts> layers = new ArrayList<>(method.layers());
            for (int i = 0; index >= 0 && i < layers.size(); i++) {
                layers.set(
                        i,
                        of(layers.get(i), earlier.methods().get(index).layers().get(i)));
            }
            records.add(new MethodProfile(layers));
        }
        return Profile.of(later.header(), records, later.skipped());
    }

    /** The later reading can have more sites, if another definition of the method has loaded since. */
    static Counts of(Counts later, Counts earlier) {
        long[] values = later.values();
        long[] taken = earlier.values();
        for (int i = 0; i < values.length; i++) {
            values[i] = Math.max(0, values[i] - taken[i]);
        }
        List<Histogram> sites = new ArrayList<>();
        for (int i = 0; i < later.shape().sites().size(); i++) {
            Site site = later.shape().sites().get(i);
            int index = Collections.binarySearch(earlier.shape().sites(), site);
            Histogram less = index < 0 ? Histogram.EMPTY : earlier.site(index);
            sites.add(of(later.site(i), site.kind() == SiteKind.NATIVE ? settled(less, later.site(i)) : less));
        }
        return Counts.of(later.shape(), values, sites);
    }

    /**
     * Moves the blocks by which a site's live ones have shrunk to the earlier reading's freed ones. The difference then
     * has exactly the blocks allocated in between, and as leaked the growth of the live ones.
     */
    private static Histogram settled(Histogram earlier, Histogram later) {
        Histogram.Value was = find(earlier, SiteKind.LEAKED);
        Histogram.Value is = find(later, SiteKind.LEAKED);
        Histogram.Value freed = find(earlier, SiteKind.FREED);
        long count = Math.max(0, was.count() - is.count());
        long bytes = was.count() >= is.count() ? was.bytes() - is.bytes() : Math.max(0, was.bytes() - is.bytes());
        return new Histogram(
                List.of(
                        new Histogram.Value(SiteKind.LEAKED, was.count() - count, was.bytes() - bytes),
                        new Histogram.Value(SiteKind.FREED, freed.count() + count, freed.bytes() + bytes),
                        find(earlier, SiteKind.MANAGED)),
                0);
    }

    private static Histogram of(Histogram later, Histogram earlier) {
        if (earlier.isEmpty()) {
            return later;
        }
        List<Histogram.Value> values = new ArrayList<>();
        for (Histogram.Value value : later.values()) {
            Histogram.Value taken = find(earlier, value.name());
            values.add(new Histogram.Value(
                    value.name(),
                    Math.max(0, value.count() - taken.count()),
                    Math.max(0, value.bytes() - taken.bytes())));
        }
        return new Histogram(values, Math.max(0, later.other() - earlier.other()));
    }

    private static Histogram.Value find(Histogram histogram, String name) {
        Histogram.Value none = new Histogram.Value(name, 0);
        int index = Collections.binarySearch(histogram.values(), none);
        return index < 0 ? none : histogram.values().get(index);
    }
}
