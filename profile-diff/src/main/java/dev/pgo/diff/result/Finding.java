package dev.pgo.diff.result;

import java.util.List;
import java.util.function.ToDoubleFunction;

/** How one method's behaviour changed, together with the methods that its code moved into or came from. */
public final class Finding {
    private final MethodChange change;
    private final List<MethodChange> parts;
    private final double alignedDistance;
    private final double entriesRatio;

    /** Use {@code ProfileDiff.findings}. */
    public Finding(MethodChange change, List<MethodChange> parts, double alignedDistance, double entriesRatio) {
        this.change = change;
        this.parts = List.copyOf(parts);
        this.alignedDistance = alignedDistance;
        this.entriesRatio = entriesRatio;
    }

    /** Returns the method itself. */
    public MethodChange change() {
        return change;
    }

    /** Returns the methods that were extracted from it, which only B has, or inlined into it, which only A has. */
    public List<MethodChange> parts() {
        return parts;
    }

    /** Returns the part of 1 − overlap that it and its parts account for. */
    public double distance() {
        return sum(MethodChange::distance);
    }

    /** Returns its aligned distance. Moved code is not aligned, so with parts it is half the change of their joint share. */
    public double alignedDistance() {
        return alignedDistance;
    }

    /** Returns the share of A's counts that it and its parts have. */
    public double shareA() {
        return sum(MethodChange::shareA);
    }

    /** Returns the share of B's counts that it and its parts have. */
    public double shareB() {
        return sum(MethodChange::shareB);
    }

    /** Returns its entries in B over those in A, per run or operation; NaN unless both sides counted some. */
    public double entriesRatio() {
        return entriesRatio;
    }

    private double sum(ToDoubleFunction<MethodChange> figure) {
        return figure.applyAsDouble(change) + parts.stream().mapToDouble(figure).sum();
    }
}
