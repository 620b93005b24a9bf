package dev.pgo.diff.internal.flip;

import dev.pgo.diff.internal.flip.Findings.Place;
import dev.pgo.diff.internal.flip.Findings.Verdict;
import dev.pgo.diff.internal.score.Join;
import dev.pgo.diff.internal.score.MethodTable;
import dev.pgo.diff.match.Alignment;
import dev.pgo.diff.result.Choice;
import dev.pgo.diff.result.Flip;
import dev.pgo.format.model.Block;
import dev.pgo.format.model.Call;
import dev.pgo.format.model.CompilerRules;
import dev.pgo.format.model.MethodShape;
import java.util.List;
import java.util.Map;

/** Finds the calls that HotSpot would inline with one profile only, since the callee's size or the call's rate moved. */
record InlineFlips(Join join, CompilerRules.Inlining rule, Hierarchy classes, Chance chance, Findings findings) {
    /** HotSpot decides after about so many entries, however long the run is. */
    private static final double WINDOW = 5_000;

    /** Takes what the virtual calls among B's call directly on both sides, by their index. */
    void examine(int row, Map<Integer, List<String>> virtual) {
        MethodShape before = join.a().shape(join.inA(row));
        MethodShape after = join.b().shape(join.inB(row));
        if (!before.hasEntries() || !after.hasEntries() || !before.blocksCounted() || !after.blocksCounted()) {
            return;
        }
        Alignment alignment = join.alignment(row);
        for (int i = 0; i < before.calls().size(); i++) {
            int j = alignment.call(i);
            if (j == Alignment.NONE) {
                continue;
            }
            Call call = after.calls().get(j);
            double countA =
                    join.a().counter(join.inA(row), before.calls().get(i).block());
            double countB = join.b().counter(join.inB(row), call.block());
            if (countA > 0 && countB > 0) {
                for (String callee : virtual.getOrDefault(j, List.of(classes.target(call.target())))) {
                    examine(row, call, callee, countA, countB);
                }
            }
        }
    }

    private void examine(int row, Call call, String callee, double countA, double countB) {
        MethodTable a = join.a();
        MethodTable b = join.b();
        int calleeB = b.find(callee);
        int calleeA = calleeB < 0 ? -1 : join.pairing().inA(calleeB);
        // The instruction that makes a lambda names its body too, but does not call it.
        if (calleeA < 0 || (callee.contains(".lambda$") && callee.equals(call.target()))) {
            return;
        }
        boolean constructor = callee.contains(".<init>(");
        double entriesA = Math.max(1, a.entries(join.inA(row)));
        double entriesB = Math.max(1, b.entries(join.inB(row)));
        Choice.Fit inA = fit(a.shape(calleeA).size(), countA / entriesA, constructor);
        Choice.Fit inB = fit(b.shape(calleeB).size(), countB / entriesB, constructor);
        if (inA.size() == 0 || inB.size() == 0 || inA.inlined() == inB.inlined()) {
            return;
        }
        boolean sure = isSure(inA, entriesA * chance.perCountA, constructor)
                && isSure(inB, entriesB * chance.perCountB, constructor);
        MethodShape method = b.shape(join.inB(row));
        Block block = method.blocks().get(call.block());
        findings.add(
                new Place(
                        method,
                        block.offset(),
                        call.line() != 0 ? call.line() : block.line(),
                        a.share(countA),
                        b.share(countB)),
                callee,
                new Verdict(Flip.Kind.INLINE, inA, inB, 1, sure));
    }

    private Choice.Fit fit(int size, double rate, boolean constructor) {
        return new Choice.Fit(size, rule.limit(rate, constructor), rate);
    }

    private boolean isSure(Choice.Fit fit, double entries, boolean constructor) {
        double trials = Math.min(WINDOW, entries);
        double hits = Math.min(1, fit.rate()) * trials;
        double worst = fit.inlined() ? chance.low(hits, trials) : chance.high(hits, trials);
        return fit.rate() >= 1 || fit(fit.size(), worst, constructor).inlined() == fit.inlined();
    }
}
