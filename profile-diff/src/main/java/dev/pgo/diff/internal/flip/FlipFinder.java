package dev.pgo.diff.internal.flip;

import dev.pgo.diff.internal.flip.Findings.Place;
import dev.pgo.diff.internal.flip.Findings.Verdict;
import dev.pgo.diff.internal.score.Join;
import dev.pgo.diff.internal.score.MethodTable;
import dev.pgo.diff.result.Flip;
import dev.pgo.format.model.MethodShape;
import java.util.List;

/** Finds the decisions that differ between two profiles. */
public final class FlipFinder {
    // Some method always sits at the edge of the hot set. Crossing it counts only with a change of share this large.
    private static final double HOTNESS_FACTOR = 2;

    private final Join join;
    private final Findings findings;
    private final BranchFlips branches;
    private final CallFlips calls;
    // The smallest totals in the hot sets; 0 until a method changes enough to make them worth finding.
    private double cutoffA;
    private double cutoffB;

    private FlipFinder(Join join, boolean all) {
        this.join = join;
        findings = new Findings(all);
        branches = new BranchFlips(join, findings);
        calls = new CallFlips(join, findings);
    }

    /** Returns all flips, or only those that are neither thin nor cold, by falling stake. */
    public static List<Flip> find(Join join, boolean all) {
        if (join.hasEmptySide()) {
            return List.of();
        }
        FlipFinder finder = new FlipFinder(join, all);
        for (int row = 0, rows = join.rows(); row < rows; row++) {
            finder.examine(row);
        }
        return finder.findings.byStake();
    }

    private void examine(int row) {
        double shareA = join.shareA(row);
        double shareB = join.shareB(row);
        if (!findings.wants(shareA, shareB)) {
            return;
        }
        if (Math.max(shareA, shareB) > HOTNESS_FACTOR * Math.min(shareA, shareB)) {
            examineHotness(row, shareA, shareB);
        }
        if (shareA > 0 && shareB > 0) {
            branches.examine(row);
        }
        if (join.isPair(row)) {
            calls.examine(row);
        }
    }

    private void examineHotness(int row, double shareA, double shareB) {
        MethodTable a = join.a();
        MethodTable b = join.b();
        if (cutoffA == 0) {
            cutoffA = HotSet.cutoff(a);
            cutoffB = HotSet.cutoff(b);
        }
        double countA = a.total(join.inA(row));
        double countB = b.total(join.inB(row));
        boolean hotA = countA >= cutoffA;
        boolean hotB = countB >= cutoffB;
        if (hotA == hotB || join.isUnmeasured(row) || join.isSpareVariant(row)) {
            return;
        }
        boolean sure = Binomial.low(countA, a.total()) > Binomial.high(countB, b.total())
                || Binomial.low(countB, b.total()) > Binomial.high(countA, a.total());
        MethodShape method = join.inB(row) < 0 ? a.shape(join.inA(row)) : b.shape(join.inB(row));
        double moved = 2 * Math.abs(shareA - shareB) / (shareA + shareB);
        findings.add(
                new Place(method, 0, method.line(), shareA, shareB),
                new Verdict(
                        Flip.Kind.HOTNESS,
                        heat(join.inA(row), hotA, shareA),
                        heat(join.inB(row), hotB, shareB),
                        moved,
                        sure));
    }

    private static String heat(int method, boolean hot, double share) {
        if (method < 0) {
            return "absent";
        }
        return share == 0 ? "did not run" : (hot ? "hot, " : "not hot, ") + Words.percent(share) + " of counts";
    }
}
