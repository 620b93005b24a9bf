package dev.pgo.merge.bisect;

import dev.pgo.format.model.Block;
import dev.pgo.format.model.Code;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.MethodShape.Branch;
import dev.pgo.format.model.Unsigned;
import dev.pgo.merge.bisect.BisectResult.Difference;
import dev.pgo.merge.bisect.BisectResult.Difference.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Tells how two records of one schema differ in the terms of their code: by their entries, and branch by branch. */
final class BranchShifts {
    private BranchShifts() {}

    static List<Difference> between(Counts goodRecord, Counts badRecord) {
        // The compiler reads both records against one build, so both get the same code.
        Code code = Objects.requireNonNullElse(
                badRecord.shape().code(), goodRecord.shape().code());
        Counts good = goodRecord.withShape(goodRecord.shape().withCode(code)).flow();
        Counts bad = badRecord.withShape(badRecord.shape().withCode(code)).flow();
        MethodShape graph = bad.shape();
        List<Difference> found = new ArrayList<>();
        found.add(new Difference(
                Kind.ENTRIES,
                0,
                null,
                "",
                graph.source(),
                graph.line(),
                null,
                Unsigned.toDouble(good.entries()),
                Unsigned.toDouble(bad.entries()),
                null));
        for (Branch branch : graph.branches()) {
            double inGood = total(good, branch);
            double inBad = total(bad, branch);
            int side = branch.firstEdge();
            double most = 0;
            for (int edge = side; edge < branch.endEdge() && inGood > 0 && inBad > 0; edge++) {
                double gain = Unsigned.toDouble(bad.edge(edge)) / inBad - Unsigned.toDouble(good.edge(edge)) / inGood;
                side = gain > most ? edge : side;
                most = Math.max(most, gain);
            }
            if (most > 0) {
                Block from = graph.blocks().get(branch.block());
                double before = Unsigned.toDouble(good.edge(side));
                double after = Unsigned.toDouble(bad.edge(side));
                int to = graph.blocks().get(graph.edges().get(side).to()).line();
                found.add(new Difference(
                        Kind.BRANCH,
                        from.lastOffset(),
                        null,
                        "",
                        graph.source(),
                        from.lastLine(),
                        null,
                        before,
                        after,
                        new Difference.Odds(to, before / inGood, after / inBad, most * (inGood + inBad) / 2)));
            }
        }
        return found;
    }

    private static double total(Counts flow, Branch branch) {
        double total = 0;
        for (int edge = branch.firstEdge(); edge < branch.endEdge(); edge++) {
            total += Unsigned.toDouble(flow.edge(edge));
        }
        return total;
    }
}
