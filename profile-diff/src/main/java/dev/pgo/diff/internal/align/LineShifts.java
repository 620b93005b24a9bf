package dev.pgo.diff.internal.align;

import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import dev.pgo.format.model.Unsigned;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Finds how far an edit has moved the calls of a sampled function.
 *
 * <p>One callee on a line of A and on another of B is an anchor. It may also be two calls, each of which one side
 * missed, so an anchor weighs as much as its samples make that unlikely. The result is the heaviest chain of anchors that
 * keeps the lines in order, where each change of the shift has a price.
 */
public final class LineShifts {
    /** What the start lines of other functions say about a function's length. */
    public enum Length {
        CHANGED(1),
        /** One anchor needs four samples on each side to pay this price. */
        UNKNOWN(4.5),
        /** Lines may still have come and gone in equal numbers. */
        SAME(9);

        private final double price;

        Length(double price) {
            this.price = price;
        }
    }

    // Weights and prices are natural logarithms of odds.
    private static final double HEAVIEST = 5;

    private static final int MOST_LINES_OF_A_CALLEE = 16;
    private static final int MOST_ANCHORS = 1000;

    private record Line(int offset, double samples) {}

    private record Anchor(int inA, int inB) {
        int shift() {
            return inB - inA;
        }
    }

    private LineShifts() {}

    /**
     * Returns the shifts, each by the offset in A from which it holds. The map is empty if nothing moved.
     *
     * @param a with B's names for its callees
     * @param samplesA how many samples one of A's counts stands for
     */
    public static NavigableMap<Integer, Integer> find(
            Counts a, double samplesA, Counts b, double samplesB, Length length) {
        Map<Anchor, Double> weights = new HashMap<>();
        Map<String, List<Line>> linesB = lines(b, samplesB);
        lines(a, samplesA).forEach((callee, linesA) -> {
            for (Line x : linesA) {
                for (Line y : linesB.getOrDefault(callee, List.of())) {
                    weights.merge(new Anchor(x.offset, y.offset), weight(x, y), Double::sum);
                }
            }
        });
        Comparator<Anchor> inOrder = Comparator.comparingInt(Anchor::inA).thenComparingInt(Anchor::inB);
        List<Anchor> anchors = weights.keySet().stream()
                .sorted(Comparator.comparing((Anchor anchor) -> -weights.getOrDefault(anchor, 0.0))
                        .thenComparing(inOrder))
                .limit(MOST_ANCHORS)
                .sorted(inOrder)
                .toList();
        return heaviestChain(anchors, weights, length.price);
    }

    private static double weight(Line x, Line y) {
        double both = x.samples + y.samples;
        double odds = x.samples * Math.log(both / x.samples) + y.samples * Math.log(both / y.samples);
        return x.offset == y.offset ? HEAVIEST : Math.min(HEAVIEST, odds);
    }

    private static NavigableMap<Integer, Integer> heaviestChain(
            List<Anchor> anchors, Map<Anchor, Double> weights, double price) {
        double[] best = new double[anchors.size()];
        int[] previous = new int[anchors.size()];
        int last = -1;
        for (int i = 0; i < best.length; i++) {
            Anchor anchor = anchors.get(i);
            best[i] = anchor.shift() == 0 ? 0 : -price;
            previous[i] = -1;
            for (int k = 0; k < i; k++) {
                Anchor before = anchors.get(k);
                double through = best[k] - (before.shift() == anchor.shift() ? 0 : price);
                if (before.inA < anchor.inA && before.inB < anchor.inB && through > best[i]) {
                    best[i] = through;
                    previous[i] = k;
                }
            }
            best[i] += weights.getOrDefault(anchor, 0.0);
            last = best[i] > (last < 0 ? 0 : best[last]) ? i : last;
        }
        NavigableMap<Integer, Integer> shifts = new TreeMap<>();
        for (int i = last; i >= 0; i = previous[i]) {
            if (anchors.get(i).shift()
                    != (previous[i] < 0 ? 0 : anchors.get(previous[i]).shift())) {
                shifts.put(anchors.get(i).inA, anchors.get(i).shift());
            }
        }
        return shifts;
    }

    private static Map<String, List<Line>> lines(Counts counts, double samples) {
        Map<String, List<Line>> lines = new TreeMap<>();
        List<Site> sites = counts.shape().sites();
        for (int i = 0; i < sites.size(); i++) {
            for (Histogram.Value callee : counts.site(i).values()) {
                List<Line> own = lines.computeIfAbsent(callee.name(), name -> new ArrayList<>());
                if (sites.get(i).kind() == SiteKind.CALL && own.size() < MOST_LINES_OF_A_CALLEE) {
                    // A merge keeps a count above zero, so a 1 may stand for far less than the others' scale says.
                    double seen = samples * Unsigned.toDouble(callee.count());
                    own.add(new Line(sites.get(i).offset(), callee.count() == 1 ? Math.min(1, seen) : seen));
                }
            }
        }
        return lines;
    }
}
