package dev.pgo.merge.internal.hold;

import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** What the observations said of one figure, in constant memory. All spreads are relative to the figure's size. */
final class History {
    /** The mean gap between two normal draws, in standard deviations. */
    private static final double MEAN_GAP = 2 / Math.sqrt(Math.PI);

    /** A value leaps if it changes by this factor. */
    private static final double LEAP_FACTOR = 3;

    private double last = Double.NaN;
    private double level = Double.NaN;
    private int steps;
    private double stepSum;
    private double largestStep;
    private int leaps;
    private int switches;
    private int inFresh;
    private double sum;
    private double squares;
    private final double midway;
    private int aboveMidway;

    // A value is high if it is near the published one, or above it.
    private final double high;
    private int highs;
    private int highsInARow;
    private int longestHigh;
    private boolean startedHigh;
    private boolean leaptHigh;
    private int lowsInARow;
    private @Nullable LocalDate lowSince;

    History(double published, double fresh) {
        midway = (published + fresh) / 2;
        high = Thresholds.LAPSE_LEVEL * published;
    }

    /** Adds the next value, or NaN for an observation that cannot tell. Returns the step to it, or 0 if that is a leap. */
    double add(double value, Observations.Observation observation) {
        if (Double.isNaN(value)) {
            return 0;
        }
        if (value >= high) {
            highs++;
            longestHigh = Math.max(longestHigh, ++highsInARow);
            startedHigh |= Double.isNaN(last);
            leaptHigh |= lowsInARow > 0 && value >= LEAP_FACTOR * last;
            lowsInARow = 0;
        } else {
            highsInARow = 0;
            lowsInARow++;
        }
        lowSince = lowSince == null || value >= high ? observation.day() : lowSince;
        double moved = 0;
        if (value + last > 0) {
            boolean leap = Math.max(value, last) >= LEAP_FACTOR * Math.min(value, last);
            moved = leap ? 0 : Math.abs(value - last);
            double step = 2 * Math.abs(value - last) / (value + last);
            steps++;
            stepSum += step;
            largestStep = Math.max(largestStep, step);
            leaps += leap ? 1 : 0;
            switches += value == 0 || last == 0 ? 1 : 0;
        }
        last = value;
        level = Double.isNaN(level) ? value : level + Thresholds.DRIFT_SMOOTHING * (value - level);
        if (observation.inFresh()) {
            inFresh++;
            aboveMidway += value > midway ? 1 : 0;
            sum += value;
            squares += value * value;
        }
        return moved;
    }

    /** Returns how many steps stand behind {@link #spread()}. */
    int steps() {
        return steps >= 3 ? steps - 1 : steps;
    }

    /**
     * Returns the standard deviation of one observation. It goes by the steps between neighbours, without the largest,
     * so that neither a drift nor a shift passes for noise. The last factor makes up for the step left out.
     */
    double spread() {
        if (steps >= 3) {
            return (stepSum - largestStep) / (steps - 1) / MEAN_GAP * (1 + 1.5 / steps);
        }
        return steps == 0 ? 0 : stepSum / steps / MEAN_GAP;
    }

    /** Returns how many observations the fresh figure rests on: at least 1. */
    int inFresh() {
        return Math.max(1, inFresh);
    }

    /** Returns how many of those are nearer to the fresh figure than to the published one, given which is larger. */
    int agreeing(boolean rose) {
        return inFresh == 0 ? 1 : rose ? aboveMidway : inFresh - aboveMidway;
    }

    /** Returns the standard error of the fresh figure, by how far its own observations disagree. */
    double disagreement() {
        return inFresh < 2 || sum == 0
                ? 0
                : Math.sqrt(Math.max(0, inFresh * squares / (sum * sum) - 1) / (inFresh - 1));
    }

    /** Returns whether the figure has both come and gone, as the code of a weekly job does. */
    boolean comesAndGoes() {
        return switches >= 2 || (leaptHigh && longestHigh <= Thresholds.BURST_DAYS);
    }

    /** Returns whether it has run for a day or two on several occasions, and not at all in between. */
    boolean recursInBursts() {
        return switches >= 2 && highs > longestHigh && longestHigh <= Thresholds.BURST_DAYS;
    }

    /** Returns whether only the first observation was near the published value, which may have been a weekly job's day. */
    boolean wasHighOnlyAtFirst() {
        return startedHigh && highs == 1;
    }

    /** Returns whether it has stayed far below the published value for longer than a weekly job would. */
    boolean hasBeenLowForLong(Observations observations) {
        return lowSince != null && observations.isLongAgo(lowSince, lowsInARow);
    }

    /** Returns a mean of the values in which the newer ones count more, or NaN. */
    double level() {
        return level;
    }

    /** Returns the mean of the observations that the fresh figure rests on, or NaN. */
    double meanInFresh() {
        return sum / inFresh;
    }

    /** Returns the newest value, or NaN. */
    double last() {
        return last;
    }

    /** Returns whether it has never leapt. */
    boolean isEven() {
        return leaps == 0;
    }

    /** Returns whether it has leapt more often than one shift or one odd day would explain. */
    boolean keepsLeaping() {
        return leaps >= 3;
    }
}
