package dev.pgo.diff.internal.score;

import dev.pgo.diff.internal.align.Aligner;
import dev.pgo.diff.score.Cause;
import dev.pgo.diff.score.Status;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Unsigned;

/** Names the main reason for a row's distance. */
final class Causes {
    private static final double SAME = 0.01;
    private static final double ROUNDING = 1e-12;

    private Causes() {}

    /** Returns the cause of a row that has a distance. */
    static Cause of(Join join, int row) {
        int methodA = join.inA(row);
        int methodB = join.inB(row);
        Status status = join.status(row);
        if (join.isUnmeasured(row)) {
            return Cause.NOT_MEASURED;
        }
        if (status != Status.MATCHED
                && (join.moves().isPart(row) || !join.moves().partsOf(row).isEmpty())) {
            return Cause.CODE_MOVED;
        }
        if (status == Status.SKEWED || join.isSpareVariant(row)) {
            return Cause.CODE_CHANGED;
        }
        if (status == Status.RENAMED) {
            boolean same = Aligner.sameSchema(join.a().shape(methodA), join.b().shape(methodB));
            return same ? Cause.RENAMED : Cause.CODE_CHANGED;
        }
        if (join.a().total(methodA) == 0) {
            return Cause.APPEARED;
        }
        return join.b().total(methodB) == 0
                ? Cause.VANISHED
                : ofMatched(join.a(), methodA, join.runsA(), join.b(), methodB);
    }

    /**
     * A counter's share is (calls / profile total) × (count per call). The gap splits into a part for each factor, and
     * the larger part is the cause. Where entries are unknown, the method's total stands in for its calls.
     */
    private static Cause ofMatched(MethodTable a, int methodA, double runsA, MethodTable b, int methodB) {
        double entriesA = entries(a, methodA);
        double entriesB = entries(b, methodB);
        boolean entered = entriesA > 0 && entriesB > 0;
        double callsA = entered ? entriesA : a.total(methodA);
        double callsB = entered ? entriesB : b.total(methodB);
        double runsB = b.runs();
        double gapPerCall = 0;
        double gapPerRun = 0;
        for (int i = 0, counters = a.shape(methodA).counterCount(); i < counters; i++) {
            double countA = a.counter(methodA, i);
            double countB = b.counter(methodB, i);
            gapPerCall += Math.abs(countA / callsA - countB / callsB);
            gapPerRun += Math.abs(countA / runsA - countB / runsB);
        }
        if (isSlight(gapPerRun, a.total(methodA) / runsA) && gapPerRun < dilution(a, methodA, runsA, b)) {
            return Cause.SAME_COUNTS;
        }
        double rateA = a.share(callsA);
        double rateB = b.share(callsB);
        double byCalls = Math.abs(rateA - rateB) * (a.total(methodA) / callsA + b.total(methodB) / callsB);
        if (Math.abs(callsA / runsA - callsB / runsB) <= ROUNDING * callsB / runsB
                || gapPerCall * (rateA + rateB) > byCalls) {
            return Cause.CHANGED_INSIDE;
        }
        return rateB > rateA ? Cause.RAN_MORE : Cause.RAN_LESS;
    }

    /** Returns a method's entries, as counted or as its code gives them; 0 if they are unknown. */
    private static double entries(MethodTable table, int method) {
        MethodShape shape = table.shape(method);
        if (shape.code() != null) {
            return Unsigned.toDouble(table.record(method).counts().flow().entries());
        }
        return shape.hasEntries() ? table.entries(method) : 0;
    }

    private static boolean isSlight(double gap, double total) {
        return gap <= SAME * total;
    }

    /** Returns the change in a method's counts per run that would have kept its share as it was. */
    private static double dilution(MethodTable a, int methodA, double runsA, MethodTable b) {
        return a.share(a.total(methodA)) * Math.abs(a.total() / runsA - b.total() / b.runs());
    }
}
