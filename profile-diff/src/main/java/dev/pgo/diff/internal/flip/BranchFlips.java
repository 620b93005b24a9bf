package dev.pgo.diff.internal.flip;

import dev.pgo.diff.decisions.Flip;
import dev.pgo.diff.decisions.Flip.Choice;
import dev.pgo.diff.internal.align.Aligner;
import dev.pgo.diff.internal.align.Flows;
import dev.pgo.diff.internal.flip.FlipList.Place;
import dev.pgo.diff.internal.flip.FlipList.Verdict;
import dev.pgo.diff.internal.match.Alignment;
import dev.pgo.diff.internal.score.Join;
import dev.pgo.diff.score.Status;
import dev.pgo.format.model.Block;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Edge;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.MethodShape.Branch;
import dev.pgo.format.model.Unsigned;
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
        MethodShape shapeA = join.a().shape(join.inA(row));
        MethodShape shapeB = join.b().shape(join.inB(row));
        boolean byCode = Flows.haveCode(shapeA, shapeB);
        if (!byCode && shapeB.edges().isEmpty()) {
            return;
        }
        Flows flows = join.flows(row);
        Alignment back =
                join.status(row) == Status.MATCHED ? null : join.alignment(row).inverse();
        if (byCode) {
            MethodShape graphA = flows.a().shape();
            back = Aligner.sameSchema(graphA, flows.b().shape())
                    ? null
                    : Alignment.of(flows.b().shape(), graphA);
        }
        for (Branch branch : flows.b().shape().branches()) {
            examineBranch(flows.a(), flows.b(), branch, back);
        }
    }

    private void examineBranch(Counts a, Counts b, Branch branch, @Nullable Alignment back) {
        int first = branch.firstEdge();
        int end = branch.endEdge();
        Arms arms = back == null && end - first == 2 ? Arms.compare(a.shape(), b.shape(), first) : Arms.KEPT;
        if (arms == Arms.REWRITTEN) {
            return;
        }
        Odds odds = new Odds(end - first, chance);
        int edgeInA = Alignment.NONE;
        for (int j = first; j < end; j++) {
            int i = back != null ? back.edge(j) : arms == Arms.SWAPPED ? first + end - 1 - j : j;
            odds.totalB += Unsigned.toDouble(b.edge(j));
            if (i != Alignment.NONE) {
                odds.set(j - first, Unsigned.toDouble(a.edge(i)), Unsigned.toDouble(b.edge(j)));
                edgeInA = i;
            }
        }
        if (edgeInA == Alignment.NONE || odds.totalB == 0) {
            return;
        }
        List<Edge> edgesA = a.shape().edges();
        int from = edgesA.get(edgeInA).from();
        while (edgeInA > 0 && edgesA.get(edgeInA - 1).from() == from) {
            edgeInA--;
        }
        for (int i = edgeInA; i < edgesA.size() && edgesA.get(i).from() == from; i++) {
            odds.totalA += Unsigned.toDouble(a.edge(i));
        }
        if (odds.totalA > 0) {
            report(b.shape(), branch, odds);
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
