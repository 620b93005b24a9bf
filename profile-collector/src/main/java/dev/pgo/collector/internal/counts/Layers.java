package dev.pgo.collector.internal.counts;

import dev.pgo.collector.internal.plan.Watch;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.TreeSet;

/** Divides a method's counts into phases, and adds up the definitions of one method. */
final class Layers {
    private Layers() {}

    /**
     * Returns the counts of each layer. Going back from the end, a phase gets what is not older than its start. So the
     * layers always sum to the whole, even where a running frame made an earlier reading too high.
     */
    static List<Counts> of(MeasuredMethod method, Phases phases, NativeLedger ledger) {
        Counts rest = method.read();
        if (rest == null) {
            return Collections.nCopies(phases.layerCount(), Counts.zero(method.shape));
        }
        Counts[] layers = new Counts[phases.layerCount()];
        Arrays.fill(layers, layers.length == 1 ? rest : Counts.zero(method.shape));
        int step = phases.timeline().size() - 1;
        for (; step > 0 && step <= method.atBoundaries.size(); step--) {
            Counts before = method.atBoundaries.get(step - 1);
            if (before == null) {
                break;
            }
            Counts during = minus(rest, before);
            layers[phases.timeline().get(step)] = during;
            rest = minus(rest, during);
        }
        layers[phases.timeline().get(step)] = rest;
        List<Site> sites = method.shape.sites();
        if (!sites.isEmpty() && sites.get(sites.size() - 1).kind() == SiteKind.NATIVE) {
            for (int layer = 0; layer < layers.length; layer++) {
                layers[layer] = withNative(layers[layer], method, ledger, layer);
            }
        }
        return Arrays.asList(layers);
    }

    /** Adds the layers of two methods of one name and schema, whose sites may differ. */
    static List<Counts> plus(List<Counts> first, List<Counts> second) {
        TreeSet<Site> union = new TreeSet<>(first.get(0).shape().sites());
        union.addAll(second.get(0).shape().sites());
        MethodShape shape = first.get(0).shape().withSites(new ArrayList<>(union));
        List<Counts> sums = new ArrayList<>();
        for (int layer = 0; layer < first.size(); layer++) {
            long[] values = first.get(layer).values();
            long[] more = second.get(layer).values();
            for (int i = 0; i < values.length; i++) {
                values[i] += more[i];
            }
            List<Histogram> sites = new ArrayList<>();
            for (Site site : shape.sites()) {
                sites.add(at(first.get(layer), site).plus(at(second.get(layer), site)));
            }
            sums.add(Counts.of(shape, values, sites));
        }
        return sums;
    }

    private static Histogram at(Counts counts, Site site) {
        int index = Collections.binarySearch(counts.shape().sites(), site);
        return index < 0 ? Histogram.EMPTY : counts.site(index);
    }

    private static Counts withNative(Counts counts, MeasuredMethod method, NativeLedger ledger, int layer) {
        List<Histogram> sites = new ArrayList<>(counts.sites());
        for (Watch watch : method.watches) {
            if (method.shape.sites().get(watch.site()).kind() == SiteKind.NATIVE) {
                sites.set(watch.site(), ledger.histogram(method.ids.firstNative() + watch.slot(), layer));
            }
        }
        return Counts.of(method.shape, counts.values(), sites);
    }

    private static Counts minus(Counts from, Counts less) {
        long[] values = from.values();
        long[] taken = less.values();
        for (int i = 0; i < values.length; i++) {
            values[i] = Math.max(0, values[i] - taken[i]);
        }
        List<Histogram> sites = new ArrayList<>();
        for (int i = 0; i < from.shape().sites().size(); i++) {
            sites.add(minus(from.site(i), less.site(i)));
        }
        return Counts.of(from.shape(), values, sites);
    }

    private static Histogram minus(Histogram from, Histogram less) {
        List<Histogram.Value> values = new ArrayList<>();
        for (Histogram.Value value : from.values()) {
            int index = Collections.binarySearch(less.values(), value);
            Histogram.Value taken =
                    index < 0 ? new Histogram.Value("", 0) : less.values().get(index);
            values.add(new Histogram.Value(
                    value.name(),
                    Math.max(0, value.count() - taken.count()),
                    Math.max(0, value.bytes() - taken.bytes())));
        }
        return new Histogram(values, Math.max(0, from.other() - less.other()));
    }
}
