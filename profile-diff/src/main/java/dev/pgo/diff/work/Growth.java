package dev.pgo.diff.work;

import dev.pgo.diff.internal.stats.Welch;
import dev.pgo.diff.internal.work.Cost;
import dev.pgo.diff.stats.Interval;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/** An amount per run, or per operation, in A and in B. */
public final class Growth {

    private final Spread a;
    private final Spread b;

    /** One side's mean, and the variance of one profile's amount as a fraction of it. */
    private record Spread(double mean, double variance, int profiles) {
        static Spread of(List<Cost> costs, ToDoubleFunction<Cost> amount) {
            double total = 0;
            for (Cost cost : costs) {
                total += amount.applyAsDouble(cost);
            }
            double mean = total / Cost.units(costs);
            double squares = 0;
            for (Cost cost : costs) {
                double residual = (amount.applyAsDouble(cost) - mean * cost.units()) / (total / costs.size());
                squares += residual * residual;
            }
            return new Spread(mean, costs.size() < 2 ? 0 : squares / (costs.size() - 1), costs.size());
        }
    }

    Growth(List<Cost> costsA, List<Cost> costsB, ToDoubleFunction<Cost> amount) {
        a = Spread.of(costsA, amount);
        b = Spread.of(costsB, amount);
    }

    /** Returns the amount in A. */
    public double a() {
        return a.mean;
    }

    /** Returns the amount in B. */
    public double b() {
        return b.mean;
    }

    /** Returns B over A: 1 if both are zero, and infinity if only A is. */
    public double ratio() {
        return a.mean == b.mean ? 1 : b.mean / a.mean;
    }

    /**
     * Returns Welch's interval for the ratio, on a log scale, with each profile as one observation. A side of one
     * profile is taken to vary as the other does. There is none for one profile a side, or an amount of zero.
     */
    public Optional<Interval> interval() {
        if (a.profiles + b.profiles == 2 || a.mean == 0 || b.mean == 0) {
            return Optional.empty();
        }
        double width = Math.exp(Welch.margin(a.variance, a.profiles, b.variance, b.profiles));
        return Optional.of(new Interval(ratio(), ratio() / width, ratio() * width));
    }
}
