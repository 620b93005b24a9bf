package dev.pgo.diff.internal.flip;

import dev.pgo.diff.decisions.Flip;
import dev.pgo.diff.internal.score.Join;
import dev.pgo.format.model.Toolchain.CompilerRules;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the decisions that differ between two profiles, by the rules of B's compiler. */
public final class FlipFinder {
    private final Join join;
    private final CompilerRules rules;
    private final HeatFlips heat;
    private final BranchFlips branches;
    private final CounterFlips counters;
    private final GuardFlips guards;
    private final @Nullable HotCallFlips hotCalls;
    private final FlipList findings;

    private FlipFinder(Join join, boolean all) {
        this.join = join;
        rules = join.b().header().toolchain().rules();
        Chance chance = new Chance(join.a(), join.b());
        findings = new FlipList(all, chance.leastStake, rules.heat() == CompilerRules.Heat.COUNTERS);
        heat = new HeatFlips(join, rules, chance, findings);
        branches = new BranchFlips(join, chance, findings);
        counters = new CounterFlips(join, chance, findings);
        guards = new GuardFlips(join, rules, chance, heat, findings);
        hotCalls = rules.heat() == CompilerRules.Heat.CALLS ? new HotCallFlips(join, chance, findings) : null;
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
        // In Go a function's own samples say nothing of the calls that it makes.
        if (hotCalls == null && !findings.wants(shareA, shareB)) {
            return;
        }
        if (join.isPair(row)) {
            guards.examine(row);
        }
        boolean explained = false;
        if (shareA > 0 && shareB > 0) {
            branches.examine(row);
            explained = counters.examine(row);
        }
        if (hotCalls != null) {
            hotCalls.examine(row);
        } else if (rules.heat() == CompilerRules.Heat.COUNTERS) {
            heat.examineCounters(row, explained);
        } else {
            heat.examineMethod(row);
        }
    }
}
