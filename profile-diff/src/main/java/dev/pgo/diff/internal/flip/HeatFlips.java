package dev.pgo.diff.internal.flip;

import dev.pgo.diff.decisions.Flip;
import dev.pgo.diff.decisions.Flip.Choice;
import dev.pgo.diff.internal.flip.FlipList.Place;
import dev.pgo.diff.internal.flip.FlipList.Verdict;
import dev.pgo.diff.internal.score.Join;
import dev.pgo.diff.internal.score.MethodTable;
import dev.pgo.format.model.Code;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Toolchain.CompilerRules;
import dev.pgo.format.model.Toolchain.Trait;

/** Finds the methods, or LLVM's counters, that entered or left the hot set. */
final class HeatFlips {
    /** Something always sits at the edge of the hot set. Crossing it is sure only with a change this large. */
    private static final double FACTOR = 2;

    final HotSet hotA;
    final HotSet hotB;

    private final Join join;
    private final MethodTable a;
    private final MethodTable b;
    private final Chance chance;
    private final FlipList findings;

    HeatFlips(Join join, CompilerRules rules, Chance chance, FlipList findings) {
        this.join = join;
        this.chance = chance;
        this.findings = findings;
        a = join.a();
        b = join.b();
        hotA = new HotSet(a, rules);
        hotB = new HotSet(b, rules);
    }

    void examineMethod(int row) {
        // Code that was only moved into a method of its own, or out of one, is as hot as it was.
        if (isFar(join.shareA(row), join.shareB(row)) && !join.moves().isPart(row)) {
            double totalA = a.total(join.inA(row));
            double totalB = b.total(join.inB(row));
            if (hotA.holds(join.inA(row), totalA) != hotB.holds(join.inB(row), totalB)) {
                report(row, 0, hotA.holds(join.inA(row), totalA), totalA, totalB);
            }
        }
    }

    /**
     * A method is hot if one of its counters is. If that stays so, reports the counter that moved most across the line.
     *
     * @param explained whether a finding about the method's counters already tells of that
     */
    void examineCounters(int row, boolean explained) {
        int methodA = join.inA(row);
        int methodB = join.inB(row);
        double topA = methodA < 0 ? 0 : a.largestCounter(methodA);
        double topB = methodB < 0 ? 0 : b.largestCounter(methodB);
        if (hotA.holds(methodA, topA) != hotB.holds(methodB, topB)) {
            // One line has too few samples to show that a whole function came or went.
            boolean byLines = b.header().toolchain().has(Trait.LISTS_PLACES);
            report(
                    row,
                    0,
                    hotA.holds(methodA, topA),
                    byLines ? a.total(methodA) : topA,
                    byLines ? b.total(methodB) : topB);
        } else if (!explained && hotA.holds(methodA, topA) && hasSameCounters(row)) {
            examineEachCounter(row, methodA, methodB);
        }
    }

    private void examineEachCounter(int row, int methodA, int methodB) {
        int best = -1;
        double most = -1;
        for (int i = 0; i < b.shape(methodB).counterCount(); i++) {
            double countA = a.counter(methodA, i);
            double countB = b.counter(methodB, i);
            if (hotA.holds(methodA, countA) != hotB.holds(methodB, countB)) {
                double moved = Math.abs(a.share(countA) - b.share(countB)) + (isSure(countA, countB) ? 1 : 0);
                best = moved > most ? i : best;
                most = Math.max(most, moved);
            }
        }
        if (best >= 0) {
            report(
                    row,
                    best,
                    hotA.holds(methodA, a.counter(methodA, best)),
                    a.counter(methodA, best),
                    b.counter(methodB, best));
        }
    }

    private boolean hasSameCounters(int row) {
        MethodShape before = a.shape(join.inA(row));
        MethodShape after = b.shape(join.inB(row));
        return before.schema() == after.schema() && before.counterCount() == after.counterCount();
    }

    /** Reports code that is hot on one side only. */
    private void report(int row, int offset, boolean isHotInA, double countA, double countB) {
        if (join.isUnmeasured(row) || join.isSpareVariant(row)) {
            return;
        }
        double shareA = a.share(countA);
        double shareB = b.share(countB);
        MethodShape method = join.inB(row) < 0 ? a.shape(join.inA(row)) : b.shape(join.inB(row));
        Code code = method.code();
        findings.add(
                new Place(
                        method,
                        offset,
                        code == null || offset == 0
                                ? method.line()
                                : code.blockOf(offset).line(),
                        shareA,
                        shareB),
                new Verdict(
                        Flip.Kind.HOTNESS,
                        new Choice.Heat(join.inA(row) >= 0, isHotInA, shareA),
                        new Choice.Heat(join.inB(row) >= 0, !isHotInA, shareB),
                        2 * Math.abs(shareA - shareB) / (shareA + shareB),
                        isSure(countA, countB)));
    }

    /** Returns whether two counts on either side of the line are too far apart to swap places on another day. */
    boolean isSure(double countA, double countB) {
        return isFar(a.share(countA), b.share(countB)) && chance.differ(countA, a.total(), countB, b.total());
    }

    private static boolean isFar(double shareA, double shareB) {
        return Math.max(shareA, shareB) > FACTOR * Math.min(shareA, shareB);
    }
}
