package dev.pgo.diff.internal.flip;

import dev.pgo.diff.decisions.Choice;
import dev.pgo.diff.decisions.Flip;
import dev.pgo.diff.internal.flip.FlipList.Place;
import dev.pgo.diff.internal.flip.FlipList.Verdict;
import dev.pgo.diff.internal.score.Join;
import dev.pgo.diff.match.Alignment;
import dev.pgo.diff.match.Status;
import dev.pgo.format.model.Block;
import dev.pgo.format.model.Branch;
import dev.pgo.format.model.Edge;
import dev.pgo.format.model.MethodShape;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds changes of a branch's likely side, and of the sides that are never taken. */
final class BranchFlips {
    private final Join join;
    private final Chance chance;
    private final FlipList findings;

    BranchFlips(Join join, Chance chance, FlipList findings) {
        this.chance = chance;
        this.join = join;
        this.findings = findings;
    }

    void examine(int row) {
        MethodShape method = join.b().shape(join.inB(row));
        Alignment back =
                join.status(row) == Status.MATCHED ? null : join.alignment(row).inverse();
        for (Branch branch : method.branches()) {
            examineBranch(row, branch, back);
        }
    }

    private void examineBranch(int row, Branch branch, @Nullable Alignment back) {
        int first = branch.firstEdge();
        int end = branch.endEdge();
        int methodA = join.inA(row);
        int methodB = join.inB(row);
        Arms arms = back == null && end - first == 2
                ? Arms.compare(join.a().shape(methodA), join.b().shape(methodB), first)
                : Arms.KEPT;
        if (arms == Arms.REWRITTEN) {
            return;
        }
        Odds odds = new Odds(end - first, chance);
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
        while (edgeInA > 0 && edgesA.get(edgeInA - 1).from() == from) {
            edgeInA--;
        }
        for (int i = edgeInA; i < edgesA.size() && edgesA.get(i).from() == from; i++) {
            odds.totalA += join.a().edge(methodA, i);
        }
        if (odds.totalA > 0) {
            report(join.b().shape(methodB), branch, odds);
        }
    }

    /** A branch that both turned and lost or gained a side is one finding: the turn, unless only the other is sure. */
    private void report(MethodShape method, Branch branch, Odds odds) {
        int likelyA = odds.likelyInA();
        int likelyB = odds.likelyInB();
        boolean turned = likelyA != likelyB && likelyA != Odds.NONE && likelyB != Odds.NONE;
        int pruned = odds.prunedOnOneSide();
        Verdict verdict;
        if (turned && (odds.surelyTurned() || pruned == Odds.NONE)) {
            verdict = new Verdict(
                    Flip.Kind.BRANCH,
                    way(method, branch, likelyA, odds.rateA(likelyA)),
                    way(method, branch, likelyB, odds.rateB(likelyB)),
                    odds.moved(),
                    odds.surelyTurned());
        } else if (pruned != Odds.NONE) {
            verdict = new Verdict(
                    Flip.Kind.NEVER_TAKEN,
                    way(method, branch, pruned, odds.rateA(pruned)),
                    way(method, branch, pruned, odds.rateB(pruned)),
                    odds.rateA(pruned) + odds.rateB(pruned),
                    odds.surelyPruned(pruned));
        } else {
            return;
        }
        Block block = method.blocks().get(branch.block());
        double shareA = join.a().share(odds.totalA);
        double shareB = join.b().share(odds.totalB);
        findings.add(new Place(method, block.lastOffset(), block.lastLine(), shareA, shareB), verdict);
    }

    private static Choice way(MethodShape method, Branch branch, int side, double rate) {
        List<Edge> edges = method.edges().subList(branch.firstEdge(), branch.endEdge());
        Block target = method.blocks().get(edges.get(side).to());
        long toThatLine = edges.stream()
                .filter(edge -> method.blocks().get(edge.to()).line() == target.line())
                .count();
        return new Choice.Way(toThatLine == 1 ? target.line() : 0, target.offset(), rate);
    }
}
