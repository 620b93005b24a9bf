package dev.pgo.diff.internal.stats;

import dev.pgo.format.model.Profile;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds the factor that lines up the bulk of one profile's methods with another's. The ratio of the totals would not
 * do: one method that grows would make all others seem to shrink.
 */
public final class Scale {
    /** A method has a whole vote from this share of the profile, and from this many counts or samples. */
    private static final double FULL_SHARE = 1e-3;

    private static final double FULL_EVENTS = 50;

    /** A method has no say if it is further from the others than this many median deviations, within these limits. */
    private static final double DEVIATIONS = 7;

    private static final double LEAST_REACH = 0.01;
    private static final double MOST_REACH = StrictMath.log(2);
    private static final int ROUNDS = 8;

    private record Vote(double ratio, double logRatio, double weight) {}

    private final List<Vote> votes = new ArrayList<>();
    private final double fromTotal;
    private final double toTotal;
    private final double fromEvent;
    private final double toEvent;

    /** Starts with no method added. */
    public Scale(Profile from, Profile to) {
        fromTotal = from.total();
        toTotal = to.total();
        fromEvent = event(from);
        toEvent = event(to);
    }

    /** Returns the count that one sample stands for, or 1 where counts are exact. */
    public static double event(Profile profile) {
        long samples = profile.header().samples();
        return samples > 0 && profile.total() > 0 ? profile.total() / (double) samples : 1;
    }

    /** Adds the totals of one method. */
    public void add(double from, double to) {
        if (from > 0 && to > 0) {
            double share = Math.min(from / fromTotal, to / toTotal);
            double events = Math.min(from / fromEvent, to / toEvent);
            // Of two methods that disagree, the one with more counts is the better guide.
            double weight = Math.min(1, share / FULL_SHARE) * Math.min(1, events / FULL_EVENTS) * (1 + share);
            votes.add(new Vote(to / from, StrictMath.log(to / from), weight));
        }
    }

    /** Returns the median of the ratios. Where most methods have exactly one ratio, it is that, to the last bit. */
    public double median() {
        return votes.isEmpty() ? factor() : WeightedMedian.of(votes, Vote::ratio, Vote::weight);
    }

    /** Returns what to multiply the first profile by: Tukey's biweight mean of the ratios, started from their median. */
    public double factor() {
        if (votes.isEmpty()) {
            return fromTotal > 0 && toTotal > 0 ? toTotal / fromTotal : 1;
        }
        double median = WeightedMedian.of(votes, Vote::logRatio, Vote::weight);
        double deviation = WeightedMedian.of(votes, vote -> Math.abs(vote.logRatio - median), Vote::weight);
        double reach = Math.max(LEAST_REACH, Math.min(MOST_REACH, DEVIATIONS * deviation));
        double centre = median;
        for (int round = 0; round < ROUNDS; round++) {
            double pull = 0;
            double weights = 0;
            for (Vote vote : votes) {
                double off = (vote.logRatio - centre) / reach;
                double near = Math.max(0, 1 - off * off);
                pull += vote.weight * near * near * (vote.logRatio - centre);
                weights += vote.weight * near * near;
            }
            centre += pull / weights;
        }
        return StrictMath.exp(centre);
    }
}
