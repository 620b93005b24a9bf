package dev.pgo.merge.bisect;

import dev.pgo.diff.internal.stats.Welch;
import dev.pgo.diff.stats.Interval;
import dev.pgo.format.model.Profile;
import dev.pgo.merge.bisect.Bisect.Progress;
import dev.pgo.merge.bisect.BisectResult.Outcome;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;
import org.jspecify.annotations.Nullable;

/**
 * Asks the judge, and keeps the statistics of its answers. Differences are parts of the gap from GOOD to BAD. All mixes
 * are taken to be equally noisy, so every repeat tells how far any mean can be trusted. Pass and fail are 0 and 1.
 */
final class Trials {
    /** The most measurements of one mix. */
    private static final int MOST_REPEATS = 30;

    /** A search looks at many differences many times, so each look must be strict. */
    private static final double CONFIDENCE = 0.999;

    /** By how much of the gap a rise may exceed the size looked for and yet be missed. It bounds the repeats. */
    private static final double SLACK = 0.15;

    /** One mix and its results. */
    final class Trial {
        private final BitSet mix;
        private final int step;
        private final SummaryStatistics results = new SummaryStatistics();
        private int asked;

        private Trial(BitSet mix, int step) {
            this.mix = mix;
            this.step = step;
        }

        boolean known() {
            return results.getN() > 0;
        }

        double mean() {
            return results.getMean();
        }

        void repeat() {
            Double recalled = journal.recall(mix);
            double result;
            if (recalled != null) {
                result = recalled;
                recalls++;
            } else {
                progress.accept(new Progress(step, asked, mix.cardinality(), mixer.size(), stepsLeft, recalls));
                result = judge.apply(mixer.mix(mix)).orElse(Double.NaN);
                result = Double.isFinite(result) ? result : Double.NaN;
                journal.keep(mix, result);
            }
            asked++;
            runs++;
            if (!Double.isNaN(result)) {
                degrees += known() ? 1 : 0;
                squares -= known() ? results.getSecondMoment() : 0;
                results.addValue(result);
                squares += results.getSecondMoment();
            }
        }
    }

    final boolean measured;
    final Trial good;
    final Trial bad;
    int stepsLeft;
    private final Mixer mixer;
    private final Function<Profile, OptionalDouble> judge;
    private final Journal journal;
    private final Consumer<Progress> progress;
    private final Map<BitSet, Trial> trials = new LinkedHashMap<>();
    private int runs;
    private int recalls;
    private int degrees;
    private double squares;

    Trials(
            Mixer mixer,
            boolean measured,
            Function<Profile, OptionalDouble> judge,
            Journal journal,
            Consumer<Progress> progress) {
        this.mixer = mixer;
        this.measured = measured;
        this.judge = judge;
        this.journal = journal;
        this.progress = progress;
        BitSet all = new BitSet();
        all.set(0, mixer.size());
        good = trial(new BitSet());
        bad = trial(all);
    }

    /** Judges both ends in turns, and returns what is wrong with them, or null if the judge tells them apart. */
    @Nullable
    Outcome checkEnds() {
        for (int round = 1; round <= MOST_REPEATS; round++) {
            good.repeat();
            bad.repeat();
            if (!good.known() || !bad.known()) {
                return Outcome.END_UNTESTABLE;
            }
            if (!measured && round == 2) {
                if (flaky()) {
                    return Outcome.FLAKY;
                }
                return good.mean() > 0 ? Outcome.GOOD_FAILS : bad.mean() < 1 ? Outcome.BAD_PASSES : null;
            }
            if (round >= 3 && gap() != 0 && isReal(good, bad)) {
                return null;
            }
            if (round >= 5 && noise() == 0) {
                break;
            }
        }
        return Outcome.SAME_LEVEL;
    }

    /** Returns the trial of a mix, which has been judged at least once. */
    Trial of(BitSet mix) {
        Trial trial = trial(mix);
        if (trial.asked == 0) {
            trial.repeat();
        }
        return trial;
    }

    /** Returns whether the judge has both passed and failed some mix. */
    boolean flaky() {
        return !measured && noise() > 0;
    }

    /** Returns how much worse one mix is than another. */
    double rise(Trial from, Trial to) {
        return (to.mean() - from.mean()) / gap();
    }

    /** Returns whether the rise is above zero beyond doubt. */
    boolean isReal(Trial from, Trial to) {
        return rise(from, to) > quantile(CONFIDENCE) * error(from, to);
    }

    /** Returns whether the rise may still turn out to have the given size. */
    boolean mayRise(Trial from, Trial to, double least) {
        return rise(from, to) + Math.max(0, 2 * error(from, to) - SLACK) >= least;
    }

    /** Measures until the rise is real, or probably less than the given size, and returns which. */
    boolean rises(Trial from, Trial to, double least) {
        while (!(isReal(from, to) && rise(from, to) >= least)) {
            if (!mayRise(from, to, least) || !refine(from, to)) {
                return false;
            }
        }
        return true;
    }

    /** Measures the less known of two mixes again, unless nothing more is to be learnt. */
    boolean refine(Trial one, Trial other) {
        Trial next = one.asked < other.asked ? one : other;
        if (!measured || noise() == 0 || next.asked >= MOST_REPEATS) {
            return false;
        }
        next.repeat();
        return true;
    }

    /** Returns the rise from GOOD to a mix. Its interval takes in that the gap is itself a measurement. */
    Interval share(Trial trial) {
        double share = rise(good, trial);
        double variance = trial.equals(good) || trial.equals(bad)
                ? 0
                : 1.0 / trial.results.getN()
                        + (1 - share) * (1 - share) / good.results.getN()
                        + share * share / bad.results.getN();
        double margin = quantile(0.975) * noise() * Math.sqrt(variance) / Math.abs(gap());
        return new Interval(share, share - margin, share + margin);
    }

    double noise() {
        return degrees == 0 ? 0 : Math.sqrt(Math.max(0, squares) / degrees);
    }

    int steps() {
        return (int) trials.values().stream().filter(trial -> trial.asked > 0).count();
    }

    int runs() {
        return runs;
    }

    private Trial trial(BitSet mix) {
        return trials.computeIfAbsent((BitSet) mix.clone(), key -> new Trial(key, trials.size() + 1));
    }

    private double gap() {
        return bad.mean() - good.mean();
    }

    private double error(Trial from, Trial to) {
        return measured
                ? noise() * Math.sqrt(1.0 / from.results.getN() + 1.0 / to.results.getN()) / Math.abs(gap())
                : 0;
    }

    private double quantile(double confidence) {
        return Welch.quantile(confidence, Math.max(1, degrees));
    }
}
