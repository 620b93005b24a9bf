package dev.pgo.diff.internal.flip;

import dev.pgo.diff.internal.flip.Findings.Place;
import dev.pgo.diff.internal.flip.Findings.Verdict;
import dev.pgo.diff.internal.score.Join;
import dev.pgo.diff.match.Alignment;
import dev.pgo.diff.match.Status;
import dev.pgo.diff.result.Flip;
import dev.pgo.format.model.Block;
import dev.pgo.format.model.Edge;
import dev.pgo.format.model.MethodShape;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds changes of a branch's likely side, and of the sides that are never taken. */
final class BranchFlips {
    private final Join join;
    private final Findings findings;

    BranchFlips(Join join, Findings findings) {
        this.join = join;
        this.findings = findings;
    }

    void examine(int row) {
        MethodShape method = join.b().shape(join.inB(row));
        Alignment back =
                join.status(row) == Status.MATCHED ? null : join.alignment(row).inverse();
        List<Edge> edges = method.edges();
        for (int first = 0, end = 0; first < edges.size(); first = end) {
            end = endOfBlock(edges, first);
            if (end - first > 1) {
                examineBranch(row, first, end, back);
            }
        }
        if (!method.hasEntries()) {
            examineCounters(row, back);
        }
    }

    private static int endOfBlock(List<Edge> edges, int first) {
        int end = first + 1;
        while (end < edges.size() && edges.get(end).from() == edges.get(first).from()) {
            end++;
        }
        return end;
    }

    private void examineBranch(int row, int first, int end, @Nullable Alignment back) {
        int methodA = join.inA(row);
        int methodB = join.inB(row);
        Arms arms = back == null && end - first == 2
                ? Arms.compare(join.a().shape(methodA), join.b().shape(methodB), first)
                : Arms.KEPT;
        if (arms == Arms.REWRITTEN) {
            return;
        }
        Odds odds = new Odds(end - first);
        int edgeInA = Alignment.NONE;
        for (int j = first; j < end; j++) {
            int i = back != null ? back.edge(j) : arms == Arms.SWAPPED ? first + end - 1 - j : j;
            odds.totalB += join.b().edge(methodB, j);
            if (i != Alignment.NONE) {
                odds.set(j - first, join.a().edge(methodA, i), join.b().edge(methodB, j));
                edgeInA = i;
            }
        }
        if (edgeInA == Alignment.NONE || odds.totalB == 0) {
            return;
        }
        List<Edge> edgesA = join.a().shape(methodA).edges();
        int from = edgesA.get(edgeInA).from();
        for (int i = endOfBlock(edgesA, edgeInA) - 1; i >= 0 && edgesA.get(i).from() == from; i--) {
            odds.totalA += join.a().edge(methodA, i);
        }
        if (odds.totalA > 0) {
            report(join.b().shape(methodB), first, odds);
        }
    }

    private void report(MethodShape method, int first, Odds odds) {
        int likelyA = odds.likelyInA();
        int likelyB = odds.likelyInB();
        boolean turned = likelyA != likelyB && likelyA != Odds.NONE && likelyB != Odds.NONE;
        int pruned = odds.prunedOnOneSide();
        if (!turned && pruned == Odds.NONE) {
            return;
        }
        Block block = method.blocks().get(method.edges().get(first).from());
        Place place = new Place(
                method,
                block.lastOffset(),
                block.lastLine(),
                join.a().share(odds.totalA),
                join.b().share(odds.totalB));
        if (turned) {
            findings.add(
                    place,
                    new Verdict(
                            Flip.Kind.BRANCH,
                            side(method, first, likelyA, odds.rateA(likelyA)),
                            side(method, first, likelyB, odds.rateB(likelyB)),
                            odds.moved(),
                            odds.surelyTurned(likelyA, likelyB)));
        }
        if (pruned != Odds.NONE) {
            findings.add(
                    place,
                    new Verdict(
                            Flip.Kind.NEVER_TAKEN,
                            side(method, first, pruned, odds.rateA(pruned)),
                            side(method, first, pruned, odds.rateB(pruned)),
                            odds.rateA(pruned) + odds.rateB(pruned),
                            odds.surelyPruned(pruned)));
        }
    }

    /** Names a side by its target's line, with the offset if the line does not tell it from a neighbouring side. */
    private static String side(MethodShape method, int first, int side, double rate) {
        List<Edge> edges = method.edges();
        Block target = method.blocks().get(edges.get(first + side).to());
        boolean lineTells = target.line() != 0;
        for (int other = first, end = endOfBlock(edges, first); other < end; other++) {
            lineTells &= other == first + side
                    || method.blocks().get(edges.get(other).to()).line() != target.line();
        }
        return (rate == 0 ? "never" : Words.percent(rate))
                + (lineTells ? " to line " + target.line() : " to offset " + target.offset());
    }

    /**
     * LLVM and .NET count too few edges to give most branches their odds, but a counter at zero still marks code that
     * the compiler moves out of the way. The method's largest counter stands in for the chances that it had to run.
     */
    private void examineCounters(int row, @Nullable Alignment back) {
        int methodA = join.inA(row);
        int methodB = join.inB(row);
        MethodShape method = join.b().shape(methodB);
        double chancesA = join.a().largestCounter(methodA);
        double chancesB = join.b().largestCounter(methodB);
        for (int j = 0; j < method.counterCount(); j++) {
            int i = back == null ? j : back.counter(j);
            if (i == Alignment.NONE) {
                continue;
            }
            double countA = join.a().counter(methodA, i);
            double countB = join.b().counter(methodB, j);
            if (!Odds.isPrunedOnOneSide(countA, chancesA, countB, chancesB) || hasOdds(method, j)) {
                continue;
            }
            Block block = method.blocks()
                    .get(method.blocksCounted() ? j : method.edges().get(j).from());
            double rateA = countA / chancesA;
            double rateB = countB / chancesB;
            findings.add(
                    new Place(
                            method,
                            block.offset(),
                            block.line(),
                            join.a().share(chancesA),
                            join.b().share(chancesB)),
                    new Verdict(
                            Flip.Kind.NEVER_TAKEN,
                            counter(rateA),
                            counter(rateB),
                            rateA + rateB,
                            Odds.isSurelyPruned(countA, chancesA, countB, chancesB)));
        }
    }

    private static boolean hasOdds(MethodShape method, int counter) {
        List<Edge> edges = method.edges();
        if (method.blocksCounted()) {
            return !edges.isEmpty();
        }
        int from = edges.get(counter).from();
        return (counter > 0 && edges.get(counter - 1).from() == from)
                || (counter + 1 < edges.size() && edges.get(counter + 1).from() == from);
    }

    private static String counter(double rate) {
        return rate == 0 ? "never ran" : Words.percent(rate) + " of the top counter";
    }
}
