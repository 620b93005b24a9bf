package dev.pgo.merge.bisect;

import dev.pgo.merge.bisect.Trials.Trial;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds a method at which the result jumps, as suspects take BAD's record one after another. Rung k is the mix with the
 * first k of them. The stretch between two judged rungs that rises most is cut next, so a cut that noise misled is left
 * again as soon as repeats show it.
 */
final class PrefixSearch {
    /** How often in a row the judge may be unable to tell before a stretch is given up. */
    private static final int MOST_SKIPS = 12;

    /**
     * The method that makes a jump.
     *
     * @param before the suspects that had BAD's record already
     */
    record Jump(int suspect, List<Integer> before, double rise) {}

    private record Stretch(int low, int high, Trial from, Trial to) {}

    private final Trials trials;
    private final BitSet base;
    private final List<Integer> order;
    private final TreeMap<Integer, Trial> rungs = new TreeMap<>();
    private final Set<Integer> givenUp = new HashSet<>();
    private final Random random = new Random(1);
    private int cutsLeft;
    private boolean blocked;

    /** The base has BAD's records on every rung. The judge must know the lowest and the highest rung. */
    PrefixSearch(Trials trials, BitSet base, List<Integer> suspects) {
        this.trials = trials;
        this.base = base;
        order = new ArrayList<>(suspects);
        rungs.put(0, rung(0));
        rungs.put(order.size(), rung(order.size()));
        cutsLeft = halvings(order.size()) + 1;
    }

    /** Returns how many cuts in the middle bring so many suspects down to one. */
    static int halvings(int suspects) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(Math.max(0, suspects - 1));
    }

    /** Returns the next jump of at least the given rise, or null if there is none. */
    @Nullable
    Jump next(double least) {
        for (Stretch top = steepest(least); top != null; top = steepest(least)) {
            if (trials.rise(top.from, top.to) < least || !trials.isReal(top.from, top.to)) {
                if (!trials.refine(top.from, top.to)) {
                    givenUp.add(top.low);
                }
            } else if (top.high - top.low > 1) {
                cut(top.low, top.high);
            } else {
                givenUp.add(top.low);
                return new Jump(
                        order.get(top.low), List.copyOf(order.subList(0, top.low)), trials.rise(top.from, top.to));
            }
        }
        return null;
    }

    /** Returns whether a stretch was given up because the judge could not tell. */
    boolean blocked() {
        return blocked;
    }

    private @Nullable Stretch steepest(double least) {
        Stretch top = null;
        Map.Entry<Integer, Trial> below = null;
        for (Map.Entry<Integer, Trial> rung : rungs.entrySet()) {
            if (below != null
                    && !givenUp.contains(below.getKey())
                    && trials.mayRise(below.getValue(), rung.getValue(), least)
                    && (top == null
                            || trials.rise(below.getValue(), rung.getValue()) > trials.rise(top.from, top.to))) {
                top = new Stretch(below.getKey(), rung.getKey(), below.getValue(), rung.getValue());
            }
            below = rung;
        }
        return top;
    }

    private void cut(int low, int high) {
        trials.questions.stepsLeft = halvings(high - low);
        int at = likeliestCut(low, high);
        for (int skips = 0; skips < MOST_SKIPS; skips++) {
            Trial trial = rung(at);
            if (trial.known()) {
                rungs.put(at, trial);
                return;
            }
            // The rungs outside the stretch stay the same mixes.
            Collections.shuffle(order.subList(low, high), random);
            at = low + 1 + random.nextInt(high - low - 1);
        }
        givenUp.add(low);
        blocked = true;
    }

    /**
     * Cuts where half the odds lie below, if a suspect's odds fall as one over its rank. The cut stays so near the middle
     * that the least likely suspect costs one step more than plain halving.
     */
    private int likeliestCut(int low, int high) {
        cutsLeft = Math.max(cutsLeft, halvings(high - low)) - 1;
        int most = 1 << Math.min(30, cutsLeft);
        int even = (int) Math.round(Math.sqrt((low + 1.0) * (high + 1.0))) - 1;
        return Math.max(Math.max(low + 1, high - most), Math.min(Math.min(high - 1, low + most), even));
    }

    private Trial rung(int count) {
        BitSet mix = (BitSet) base.clone();
        order.subList(0, count).forEach(mix::set);
        return trials.of(mix);
    }
}
