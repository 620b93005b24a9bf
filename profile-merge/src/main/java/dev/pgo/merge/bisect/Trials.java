package dev.pgo.merge.bisect;

import dev.pgo.diff.internal.stats.Welch;
import dev.pgo.diff.stats.Interval;
import dev.pgo.merge.bisect.BisectResult.Levels;
import dev.pgo.merge.bisect.BisectResult.Outcome;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;
import org.jspecify.annotations.Nullable;

/**
 * The statistics of the judge's answers. Differences are parts of the gap from GOOD to BAD. All mixes
 * are taken to be equally noisy, so every repeat tells how far any mean can be trusted. Pass and fail are 0 and 1.
 */
final class Trials {
    /** The most measurements of one mix. */
    private static final int MOST_REPEATS = 30;

    /** A search looks at many differences many times, so each look must be strict. */
    private static final double CONFIDENCE = 0.999;

    /** By how much of the gap a rise may exceed the size looked for and yet be missed. It bounds the repeats. */
    private static final double SLACK = 0.15;

    /** A level that moves by less than this part of the gap cannot make a culprit, or hide one. */
    private static final double LEAST_DRIFT = 0.05;

    /** The most measurements that a suspicion of drift is worth. */
    private static final int MOST_CHECKS = 10;

    /** The judge's numbers for one mix have moved, so those from before cannot be compared with those to come. */
    static final class Drift extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    /** One mix and its results. */
    final class Trial {
        private final BitSet mix;
        private final SummaryStatistics results = new SummaryStatistics();
        private int asked;

        private Trial(BitSet mix) {
            this.mix = mix;
        }

        boolean known() {
            return results.getN() > 0;
        }

        double mean() {
            return results.getMean();
        }

        void repeat() {
            double result = answer(mix);
            asked++;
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
    final Questions questions;

    private final Map<BitSet, Trial> trials = new HashMap<>();
    private @Nullable Levels first;
    private int firstRounds;
    private int degrees;
    private double squares;

    Trials(int suspects, boolean measured, Questions questions) {
        this.measured = measured;
        this.questions = questions;
        BitSet all = new BitSet();
        all.set(0, suspects);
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
                first = new Levels(good.mean(), bad.mean(), noise(), null);
                firstRounds = round;
                return null;
            }
            if (round >= 5 && noise() == 0) {
                break;
            }
        }
        return Outcome.SAME_LEVEL;
    }

    /** Measures both ends again, and throws {@link Drift} if one is no longer where it was at first. */
    void requireSteadyEnds() {
        requireSteadyEnds(this::answer);
    }

    /** Measures a mix again, and throws {@link Drift} if the result is not that of before. */
    void requireSteady(Trial trial) {
        if (trial.known()) {
            requireSteady(trial, trial.mean(), (double) trial.results.getN(), this::answer);
        }
    }

    private void requireSteadyEnds(ToDoubleFunction<BitSet> ask) {
        Levels levels = first;
        if (levels == null) {
            throw new Drift();
        }
        requireSteady(good, levels.good(), firstRounds, ask);
        requireSteady(bad, levels.bad(), firstRounds, ask);
    }

    /** Measures until the mean is near the level, or surely not. One odd result is outweighed, and so is no drift. */
    private void requireSteady(Trial trial, double level, double levelRuns, ToDoubleFunction<BitSet> ask) {
        // Repeats from before and after a drift overstate the noise. The first repeats predate it, but are few, so
        // their estimate is doubled to be safe.
        double noise = first == null ? noise() : Math.min(noise(), 2 * first.noise());
        DescriptiveStatistics again = new DescriptiveStatistics();
        for (int check = 1; check <= MOST_CHECKS; check++) {
            double result = ask.applyAsDouble(trial.mix);
            if (Double.isNaN(result)) {
                continue;
            }
            again.addValue(result);
            double shift = Math.abs(again.getPercentile(50) - level);
            double error =
                    Math.max(noise, again.getStandardDeviation()) * Math.sqrt(1.0 / again.getN() + 1 / levelRuns);
            if (shift <= Math.max(LEAST_DRIFT * Math.abs(gap()), noise * Math.sqrt(1 / levelRuns))) {
                return;
            }
            if (again.getN() >= 3 && shift > Welch.quantile(0.995, degrees + again.getN() - 1.0) * error) {
                throw new Drift();
            }
        }
    }

    /** The machine may have changed during a pause, so the ends are measured again before any new mix is. */
    private double answer(BitSet mix) {
        if (measured && questions.resumesAt(mix)) {
            requireSteadyEnds(questions::ask);
        }
        return questions.recallOrAsk(mix);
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

    private Trial trial(BitSet mix) {
        return trials.computeIfAbsent((BitSet) mix.clone(), Trial::new);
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
