package dev.pgo.merge.bisect;

import dev.pgo.format.model.Profile;
import dev.pgo.merge.bisect.Bisect.Progress;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.function.Function;

/** Puts mixes to the judge and counts them, over all attempts at a search. A result is NaN if the judge cannot tell. */
final class Questions {
    /** For the progress: see {@link Progress#stepsLeft()}. */
    int stepsLeft;

    private final Mixer mixer;
    private final Function<Profile, OptionalDouble> judge;
    private final Journal journal;
    private final Consumer<Progress> progress;
    private final Map<BitSet, Integer> steps = new HashMap<>();
    private final Map<BitSet, Integer> repeats = new HashMap<>();
    private int runs;
    private int recalls;
    private int restarts;

    Questions(Mixer mixer, Function<Profile, OptionalDouble> judge, Journal journal, Consumer<Progress> progress) {
        this.mixer = mixer;
        this.judge = judge;
        this.journal = journal;
        this.progress = progress;
    }

    /** Returns whether all results so far are from the journal, and it has no more for a mix. */
    boolean resumesAt(BitSet mix) {
        return recalls > 0 && recalls == runs && restarts == 0 && !journal.has(mix);
    }

    /** Returns the journal's next result for a mix, or else asks and keeps the answer. */
    double recallOrAsk(BitSet mix) {
        if (journal.has(mix)) {
            count(mix);
            recalls++;
            return journal.recall(mix);
        }
        double result = ask(mix);
        journal.keep(mix, result);
        return result;
    }

    /** Asks, past the journal. */
    double ask(BitSet mix) {
        int repeat = count(mix);
        progress.accept(new Progress(
                steps.getOrDefault(mix, 0), repeat, mix.cardinality(), mixer.size(), stepsLeft, recalls, restarts));
        double result = judge.apply(mixer.mix(mix)).orElse(Double.NaN);
        return Double.isFinite(result) ? result : Double.NaN;
    }

    /** Forgets the results so far, which no longer hold. */
    void restart() {
        journal.clear();
        restarts++;
    }

    int steps() {
        return steps.size();
    }

    int runs() {
        return runs;
    }

    private int count(BitSet mix) {
        runs++;
        steps.putIfAbsent(mix, steps.size() + 1);
        return repeats.merge(mix, 1, Integer::sum) - 1;
    }
}
