package dev.pgo.diff.internal.flip;

import dev.pgo.diff.internal.score.MethodTable;
import dev.pgo.diff.internal.stats.HotCutoff;
import dev.pgo.format.internal.derived.ContextSensitive;
import dev.pgo.format.model.Toolchain.CompilerRules;
import java.util.function.DoubleConsumer;

/** The hottest methods or counters that together hold 99% of a profile's counts, and any that tie with the last. */
final class HotSet {

    private final MethodTable table;
    private final boolean byCounter;
    private final boolean mixed;

    /** LLVM ranks its plain and its context-sensitive counters apart. */
    private final double[] cutoffs = new double[2];

    /** Takes a profile with counts. */
    HotSet(MethodTable table, CompilerRules rules) {
        this.table = table;
        byCounter = rules.heat() == CompilerRules.Heat.COUNTERS;
        mixed = ContextSensitive.hasAny(table.header());
    }

    /** Returns whether a count of a method, which is -1 if the profile lacks it, is in the set. */
    boolean holds(int method, double count) {
        if (count == 0) {
            return false;
        }
        int set = set(method);
        if (cutoffs[set] == 0) {
            cutoffs[set] =
                    HotCutoff.of((least, action) -> forEach(set, least, action), table.total(), CompilerRules.HOT);
        }
        return count >= cutoffs[set];
    }

    private int set(int method) {
        return mixed && ContextSensitive.is(table.shape(method)) ? 1 : 0;
    }

    /** Passes over the counts below {@code least}. */
    private void forEach(int set, double least, DoubleConsumer action) {
        for (int method = 0; method < table.size(); method++) {
            if (table.total(method) >= least && set(method) == set) {
                if (byCounter) {
                    table.forEachCounter(method, least, action);
                } else {
                    action.accept(table.total(method));
                }
            }
        }
    }
}
