package dev.pgo.diff.internal.match;

import dev.pgo.diff.internal.align.LineShifts;
import dev.pgo.diff.internal.align.LineShifts.Length;
import dev.pgo.format.internal.name.MethodName;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Site;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Aligns the calls of sampled functions. Go knows a call by its line within its function, so a line added above it makes
 * it another call. Such a function has no schema that would show the edit, and so this takes the counts, where an {@link
 * Alignment} needs only shapes.
 */
public final class CallLines {
    private final List<MethodProfile> a;
    private final List<MethodProfile> b;
    private final Pairing pairing;
    private final double samplesA;
    private final double samplesB;
    private final Map<Integer, Length> lengths = new HashMap<>();

    private CallLines(Profile a, Profile b, Pairing pairing) {
        this.a = a.methods();
        this.b = b.methods();
        this.pairing = pairing;
        samplesA = samplesPerCount(a);
        samplesB = samplesPerCount(b);
        compareLengths();
    }

    /** Takes two sampled profiles and the pairing of their methods. */
    public static CallLines of(Profile a, Profile b, Pairing pairing) {
        return new CallLines(a, b, pairing);
    }

    /**
     * Returns how far the calls of one of A's methods have moved in B, by the offset from which each shift holds. The map
     * is empty unless the samples show a move that chance would hardly give.
     */
    public NavigableMap<Integer, Integer> shifts(int indexInA) {
        int partner = pairing.inB(indexInA);
        if (partner == Pairing.NONE) {
            return new TreeMap<>();
        }
        Counts before = pairing.inB(a.get(indexInA)).counts();
        return LineShifts.find(
                before, samplesA, b.get(partner).counts(), samplesB, lengths.getOrDefault(indexInA, Length.UNKNOWN));
    }

    /** Returns a record with its calls moved by {@link #shifts}. Calls that meet on one line are added up. */
    public static MethodProfile moved(MethodProfile method, NavigableMap<Integer, Integer> shifts) {
        List<Counts> layers = new ArrayList<>();
        for (Counts layer : method.layers()) {
            Map<Site, Histogram> sites = new TreeMap<>();
            for (int i = 0; i < layer.sites().size(); i++) {
                Site site = layer.shape().sites().get(i);
                Map.Entry<Integer, Integer> shift = shifts.floorEntry(site.offset());
                sites.merge(shift == null ? site : moved(site, shift.getValue()), layer.site(i), Histogram::plus);
            }
            MethodShape shape = layer.shape().withSites(List.copyOf(sites.keySet()));
            layers.add(Counts.of(shape, layer.values(), List.copyOf(sites.values())));
        }
        return new MethodProfile(layers);
    }

    private static Site moved(Site site, int shift) {
        return new Site(
                site.kind(),
                site.key() + shift,
                site.offset() + shift,
                site.block(),
                site.line() == 0 ? 0 : Math.max(0, site.line() + shift),
                site.target(),
                site.interfaceCall(),
                site.sampled());
    }

    /** Lines came or went in a function, or just below it, if the next one in its file has moved by another amount. */
    private void compareLengths() {
        List<Integer> paired = new ArrayList<>();
        for (int i = 0; i < a.size(); i++) {
            if (pairing.inB(i) != Pairing.NONE && shape(i).line() > 0) {
                paired.add(i);
            }
        }
        paired.sort(Comparator.comparing((Integer i) -> shape(i).source()).thenComparingInt(i -> shape(i).line()));
        // A closure starts inside its function, and so does not show where that ends.
        Integer below = null;
        for (int k = paired.size() - 1; k >= 0; k--) {
            int above = paired.get(k);
            if (below != null && shape(above).source().equals(shape(below).source())) {
                lengths.put(above, moveOf(above) == moveOf(below) ? Length.SAME : Length.CHANGED);
            }
            below = MethodName.of(shape(above).name()).isNumbered() ? below : Integer.valueOf(above);
        }
    }

    private MethodShape shape(int indexInA) {
        return a.get(indexInA).shape();
    }

    private int moveOf(int indexInA) {
        return b.get(pairing.inB(indexInA)).shape().line() - shape(indexInA).line();
    }

    private static double samplesPerCount(Profile profile) {
        double total = profile.total();
        return profile.header().samples() == 0 || total == 0
                ? 1
                : (double) profile.header().samples() / total;
    }
}
