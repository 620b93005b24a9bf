package dev.pgo.merge.internal.hold;

import dev.pgo.diff.internal.stats.Scale;
import dev.pgo.format.internal.place.Places;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain.Trait;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Takes the methods whose behaviour moved. Each test of {@code docs/holding.md} is one method here.
 *
 * <p>The tests are strict, so that a quiet day takes nothing. Once they show that the workload has shifted, the build
 * changes anyway, and lenient ones apply. Without that, noise would push the methods that were left just under the bar over
 * it, one by one, for weeks.
 */
final class Moves {
    private final List<Pair> pairs;
    private final Figures figures;
    private final Observations observations;
    private final Noise noise;
    private final double tolerance;
    private final double publishedTotal;
    private final boolean sampled;
    private final int leastMove;
    private final boolean muchStopped;

    // What one count or sample is worth on each side, on the published scale.
    private final double publishedEvent;
    private final double freshEvent;

    /** Takes figures that have all their observations. */
    Moves(List<Pair> pairs, Figures figures, Profile published, Profile fresh, Observations observations) {
        this.pairs = pairs;
        this.figures = figures;
        this.observations = observations;
        tolerance = figures.tolerance;
        publishedTotal = published.total();
        sampled = fresh.header().toolchain().sampled();
        leastMove = fresh.header().toolchain().has(Trait.LISTS_PLACES) ? Places.LEAST_MOVE : 0;
        publishedEvent = Scale.event(published);
        freshEvent = Scale.event(fresh) * figures.scale;
        List<Figure> hot = pairs.stream()
                .flatMap(pair -> pair.figures.stream())
                .filter(this::matters)
                .toList();
        noise = new Noise(hot, Math.max(publishedTotal, fresh.total() * figures.scale), tolerance);
        double stopped = 0;
        for (Pair pair : pairs) {
            stopped += pair.isOpen() && pair.totalAfter == 0 ? pair.totalBefore : 0;
        }
        muchStopped = sampled || stopped >= Thresholds.STOPPED * Math.min(1, tolerance) * publishedTotal;
    }

    double typicalSpread() {
        return noise.typicalSpread();
    }

    /** Marks the methods that moved, and those whose move has yet to settle. */
    void take() {
        List<Figure> even = pairs.stream()
                .filter(pair -> pair.isOpen() && !pair.inAbsentProgram)
                .flatMap(pair -> pair.figures.stream())
                .filter(figure -> figure.history.isEven())
                .toList();
        boolean drifted = observations.daily() && figures.drift.showsIn(even, publishedTotal, tolerance);
        double moved = take(figure -> hasMoved(figure) || hasLapsed(figure) || isOverweight(figure), true);
        if (drifted || moved >= Thresholds.SHIFT * publishedTotal) {
            figures.followCold();
            take(figure -> isLikely(figure, drifted && matters(figure) ? 1 : Thresholds.LARGE_AFTER_SHIFT), false);
        }
        for (Pair pair : pairs) {
            Figure most = largest(pair, this::isWaiting);
            if (most != null) {
                pair.waiting = most.update(pair, most.history.last(), noise.strict(most));
            }
        }
    }

    /** Returns whether two counts of a method's calls or entries differ by more than its own noise would give. */
    boolean differ(Pair method, double before, double after) {
        double least = figures.widened(Thresholds.LARGE_AFTER_SHIFT);
        least = method.figures.isEmpty() ? least : Math.max(least, noise.lenient(method.figures.get(0)));
        double surprise = 2 * Math.abs(Math.sqrt(before) - Math.sqrt(after)) / Math.sqrt(publishedEvent + freshEvent);
        return Math.max(before, after) > least * Math.min(before, after) && surprise > Thresholds.SETTLED * tolerance;
    }

    /** Takes the methods that have a figure which passes a test, and returns the counts that moved in them. */
    private double take(Predicate<Figure> test, boolean strict) {
        double moved = 0;
        for (Pair pair : pairs) {
            Figure most = largest(pair, test);
            if (most != null) {
                pair.take(most.update(pair, most.fresh, strict ? noise.strict(most) : noise.lenient(most)));
                moved += most.stake();
            }
        }
        return moved;
    }

    private static @Nullable Figure largest(Pair pair, Predicate<Figure> test) {
        Figure most = null;
        for (Figure figure : pair.isOpen() ? pair.figures : List.<Figure>of()) {
            // What a program without a file would have added is missing from the fresh counts.
            boolean comparable = !pair.inAbsentProgram || (!figure.isShare() && figure.fresh > figure.published);
            if (comparable && figure.stake() > (most == null ? 0 : most.stake()) && test.test(figure)) {
                most = figure;
            }
        }
        return most;
    }

    private boolean hasMoved(Figure figure) {
        return matters(figure)
                && isLarge(figure, figure.fresh)
                && isBeyondNoise(figure, figure.fresh)
                && hasSettled(figure)
                && !mayReturn(figure);
    }

    private boolean isLikely(Figure figure, double factor) {
        return figures.isLarge(figure, figure.fresh, factor)
                && figure.ratio(figure.fresh) >= noise.lenient(figure)
                && figure.surprise(figure.fresh, publishedEvent, freshEvent)
                        >= Thresholds.ERRORS_AFTER_SHIFT * tolerance
                && hasSettled(figure)
                && !isOccasionalJob(figure);
    }

    /** The newest day alone would be taken, if the other days of the window agreed. */
    private boolean isWaiting(Figure figure) {
        double newest = figure.history.last();
        return observations.daily()
                && !hasSettled(figure)
                && matters(figure)
                && isLarge(figure, newest)
                && isBeyondNoise(figure, newest)
                && !(newest < figure.published && figure.history.comesAndGoes());
    }

    private boolean matters(Figure figure) {
        return figure.weight >= figures.floor;
    }

    private boolean isLarge(Figure figure, double value) {
        return figures.isLarge(figure, value, Thresholds.LARGE);
    }

    /** Both the days' noise and the chance in few counts or samples must be ruled out. */
    private boolean isBeyondNoise(Figure figure, double value) {
        return noise.isExceeded(figure, figure.ratio(value)) && isBeyondChance(figure, value);
    }

    private boolean isBeyondChance(Figure figure, double value) {
        double oneDay = freshEvent * figure.history.inFresh();
        // A held record may go back to a single day's samples, whatever the header says.
        double before = sampled && observations.daily() ? Math.max(publishedEvent, oneDay) : publishedEvent;
        double after = value == figure.fresh ? freshEvent : oneDay;
        return figure.surprise(value, before, after) >= noise.errors(figure) * tolerance
                && figure.weight * (1 - 1 / figure.ratio(value)) >= leastMove * oneDay * tolerance;
    }

    /** So one odd day is ignored, and a shift is taken once and whole, when it fills the window. */
    private boolean hasSettled(Figure figure) {
        double mean = figure.history.meanInFresh();
        // A day that lacks much of the code is scaled up in a blend, which moves figures that no day has moved.
        if (observations.daily() && Math.abs(mean - figure.published) < Math.abs(mean - figure.fresh)) {
            return false;
        }
        double error = figure.history.disagreement() * figure.fresh;
        return !observations.daily()
                || figure.history.keepsLeaping()
                || Math.abs(figure.fresh - figure.published) >= Thresholds.SETTLED * Math.min(1, tolerance) * error;
    }

    /** Code that is published as cold is slow if it runs again, so a method that stopped is given time to return. */
    private boolean mayReturn(Figure figure) {
        boolean stopped = figure.fresh == 0 && !figure.isShare();
        return isOccasionalJob(figure)
                || (stopped && !muchStopped)
                || (stopped && figure.history.wasHighOnlyAtFirst() && mayBeWeekly(figure));
    }

    private boolean isOccasionalJob(Figure figure) {
        return figure.fresh < figure.published && figure.history.comesAndGoes() && mayBeWeekly(figure);
    }

    private boolean mayBeWeekly(Figure figure) {
        return tolerance > 0 && !figure.history.hasBeenLowForLong(observations);
    }

    /** What one odd day brought in has inflated the noise too, and so would pass no other test. */
    private boolean hasLapsed(Figure figure) {
        return figure.weight >= Thresholds.LAPSE_SHARE * tolerance * publishedTotal
                && figure.fresh < Thresholds.LAPSE_LEVEL * figure.published
                && figure.history.hasBeenLowForLong(observations)
                && isLarge(figure, figure.fresh)
                && isBeyondChance(figure, figure.fresh);
    }

    /** A weekly job that was published from its own day alone is lowered to what a window that has it gives. */
    private boolean isOverweight(Figure figure) {
        return !sampled
                && !figure.isShare()
                && figure.weight >= Thresholds.LAPSE_SHARE * tolerance * publishedTotal
                && figure.fresh < Thresholds.LAPSE_LEVEL * figure.published
                && figure.history.last() >= Thresholds.LAPSE_LEVEL * figure.published
                && figure.history.recursInBursts();
    }
}
