package dev.pgo.diff.internal.score;

import dev.pgo.diff.score.MethodChange;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * How one method's behaviour changed, together with the methods that its code moved into or came from.
 *
 * @param change the method itself
 * @param parts the methods that were extracted from it, which only B has, or inlined into it, which only A has
 * @param alignedDistance moved code is not aligned, so with parts it is half the change of their joint share
 * @param entriesRatio its entries in B over those in A, per run or operation; NaN unless both sides counted some
 */
public record Finding(MethodChange change, List<MethodChange> parts, double alignedDistance, double entriesRatio) {
    /** Returns the part of 1 − overlap that it and its parts account for. */
    public double distance() {
        return sum(MethodChange::distance);
    }

    /** Returns the share of A's counts that it and its parts have. */
    public double shareA() {
        return sum(MethodChange::shareA);
    }

    /** Returns the share of B's counts that it and its parts have. */
    public double shareB() {
        return sum(MethodChange::shareB);
    }

    private double sum(ToDoubleFunction<MethodChange> figure) {
        return figure.applyAsDouble(change) + parts.stream().mapToDouble(figure).sum();
    }
}
