package dev.pgo.collector.internal.counts;

import dev.pgo.collector.internal.plan.WatchedInstruction;
import dev.pgo.format.internal.sum.ProfileSum;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.SiteKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** Divides a method's counts into phases, and adds up the definitions of one method. */
final class PhaseCounts {
    private PhaseCounts() {}

    /**
     * Returns the counts of each layer. It goes back from the last phase, and gives each the counts that are left less the reading at its start. So the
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
            Counts during = CountDifference.of(rest, before);
            layers[phases.timeline().get(step)] = during;
            rest = CountDifference.of(rest, during);
        }
        layers[phases.timeline().get(step)] = rest;
        if (method.hasNativeSites) {
            for (int layer = 0; layer < layers.length; layer++) {
                layers[layer] = withNative(layers[layer], method, ledger, layer);
            }
        }
        return Arrays.asList(layers);
    }

    /** Adds up records that share a name and schema with another, and whose sites may differ. */
    static List<MethodProfile> sum(List<MethodProfile> twins, Header header) {
        ProfileSum sum = new ProfileSum();
        for (MethodProfile twin : twins) {
            sum.addSum(Profile.of(header, List.of(twin), List.of()), 1, 0);
        }
        return sum.finish(header).methods();
    }

    private static Counts withNative(Counts counts, MeasuredMethod method, NativeLedger ledger, int layer) {
        List<Histogram> sites = new ArrayList<>(counts.sites());
        for (WatchedInstruction watch : method.watches) {
            if (method.shape.sites().get(watch.site()).kind() == SiteKind.NATIVE) {
                sites.set(watch.site(), ledger.histogram(method.ids.firstNative() + watch.slot(), layer));
            }
        }
        return Counts.of(method.shape, counts.values(), sites);
    }
}
