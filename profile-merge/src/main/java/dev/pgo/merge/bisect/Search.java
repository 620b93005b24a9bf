package dev.pgo.merge.bisect;

import dev.pgo.diff.stats.Interval;
import dev.pgo.merge.bisect.BisectResult.Culprit;
import dev.pgo.merge.bisect.BisectResult.Difference;
import dev.pgo.merge.bisect.BisectResult.Levels;
import dev.pgo.merge.bisect.BisectResult.Outcome;
import dev.pgo.merge.bisect.PrefixSearch.Jump;
import dev.pgo.merge.bisect.Trials.Trial;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Takes one set of culprits after another out of BAD, until it is good. A set starts with a method at which the result
 * jumps, gains partners until it is bad on its own, and loses the members that it can do without.
 */
final class Search {
    /** The least part of the gap for which a set is named, and below which the rest counts as gone. */
    private static final double LEAST_SHARE = 0.1;

    /** The most methods that may be needed together. More are called a spread. */
    private static final int LARGEST_SET = 16;

    private final Mixer mixer;
    private final Trials trials;
    private final List<BitSet> sets = new ArrayList<>();

    // The methods that have BAD's record in the repaired profile.
    private final BitSet left = new BitSet();

    Search(Mixer mixer, Trials trials) {
        this.mixer = mixer;
        this.trials = trials;
        left.set(0, mixer.size());
    }

    /** Searches, or throws {@link Trials.Drift}. */
    BisectResult run() {
        trials.questions.stepsLeft = 0;
        Outcome outcome = mixer.size() == 0 ? Outcome.EQUAL_PROFILES : trials.checkEnds();
        if (outcome == null) {
            outcome = narrow();
            confirm();
            outcome = trials.flaky() ? Outcome.FLAKY : outcome;
        }
        return result(outcome);
    }

    BisectResult result(Outcome outcome) {
        List<Culprit> culprits = new ArrayList<>();
        Map<String, List<Difference>> differences = new HashMap<>();
        if (outcome.conclusive()) {
            sets.stream()
                    .flatMapToInt(BitSet::stream)
                    .forEach(each -> differences.put(mixer.name(each), mixer.inside(each)));
            sets.forEach(set ->
                    culprits.add(new Culprit(set.stream().mapToObj(mixer::name).toList(), share(set))));
        }
        Levels levels = trials.measured && trials.good.known() && trials.bad.known()
                ? new Levels(
                        trials.good.mean(),
                        trials.bad.mean(),
                        trials.noise(),
                        outcome.conclusive() ? share(left) : null)
                : null;
        return new BisectResult(
                outcome,
                culprits,
                trials.questions.steps(),
                trials.questions.runs(),
                mixer.size(),
                mixer.scale,
                levels,
                differences,
                mixer.diff,
                mixer.mix(left));
    }

    private Outcome narrow() {
        while (true) {
            PrefixSearch ladder =
                    new PrefixSearch(trials, new BitSet(), left.stream().boxed().toList());
            BitSet set = null;
            while (set == null) {
                Jump jump = ladder.next(LEAST_SHARE);
                if (jump == null) {
                    return ladder.blocked() ? Outcome.UNDECIDED : Outcome.SPREAD;
                }
                set = grow(jump);
            }
            sets.add(set);
            left.andNot(set);
            trials.questions.stepsLeft = 0;
            Trial repaired = trials.of(left);
            if (!repaired.known()) {
                return Outcome.UNDECIDED;
            }
            if (!trials.rises(trials.good, repaired, LEAST_SHARE)) {
                return Outcome.FOUND;
            }
            // A baseline that has risen would make a culprit of each method in turn.
            if (trials.measured) {
                trials.requireSteadyEnds();
            }
        }
    }

    /** Returns the set that makes a jump without the other methods below it, or null if none is found. */
    private @Nullable BitSet grow(Jump first) {
        BitSet set = new BitSet();
        double least = Math.max(LEAST_SHARE, Math.min(1, first.rise()) / 2);
        for (Jump jump = first; jump != null && set.cardinality() < LARGEST_SET; ) {
            set.set(jump.suspect());
            trials.questions.stepsLeft = 0;
            Trial alone = trials.of(set);
            if (!alone.known()) {
                // The jump itself is then the evidence.
                return set;
            }
            if (trials.rises(trials.good, alone, least)) {
                return shrink(set, least);
            }
            jump = new PrefixSearch(trials, set, jump.before()).next(LEAST_SHARE);
        }
        // With no partners to be found, the first method may still do enough harm alone.
        set.clear();
        set.set(first.suspect());
        return trials.rises(trials.good, trials.of(set), LEAST_SHARE) ? set : null;
    }

    private BitSet shrink(BitSet set, double least) {
        for (int member : set.stream().toArray()) {
            BitSet without = without(set, member);
            if (!without.isEmpty()
                    && trials.of(without).known()
                    && !trials.rises(trials.of(without), trials.of(set), least)) {
                set.clear(member);
            }
        }
        return set;
    }

    private static BitSet without(BitSet set, int member) {
        BitSet rest = (BitSet) set.clone();
        rest.clear(member);
        return rest;
    }

    /** Asks once more about the mixes that the answer rests on, which neither a flaky judge nor drift is likely to survive. */
    private void confirm() {
        trials.questions.stepsLeft = 0;
        if (trials.measured) {
            trials.requireSteadyEnds();
            trials.requireSteady(trials.of(left));
            for (BitSet set : sets) {
                trials.requireSteady(trials.of(set));
                if (set.cardinality() > 1) {
                    set.stream().forEach(member -> trials.requireSteady(trials.of(without(set, member))));
                }
            }
        } else if (!sets.isEmpty()) {
            sets.forEach(set -> trials.of(set).repeat());
            trials.of(left).repeat();
        }
    }

    private @Nullable Interval share(BitSet mix) {
        return trials.measured && trials.of(mix).known() ? trials.share(trials.of(mix)) : null;
    }
}
