package dev.pgo.diff.internal.flip;

import dev.pgo.diff.internal.score.MethodTable;
import dev.pgo.diff.internal.stats.HotCutoff;
import dev.pgo.format.model.CompilerRules;
import dev.pgo.format.model.ContextSensitive;
import java.util.function.DoubleConsumer;

/** The hottest methods or counters that together hold 99% of a profile's counts, and any that tie with the last. */
final class HotSet {

    private final MethodTable table;
    private final boolean byCounter;

    /** LLVM ranks its plain and its context-sensitive counters apart. */
    private final double[] cutoffs = new double[2];

    /** Takes a profile with counts. */
    HotSet(MethodTable table, CompilerRules rules) {
        this.table = table;
        byCounter = rules.heat() == CompilerRules.Heat.COUNTERS;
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
        return byCounter && ContextSensitive.is(table.shape(method)) ? 1 : 0;
    }

    /** Passes over the methods whose counts add up to less than {@code least}. */
    private void forEach(int set, double least, DoubleConsumer action) {
        for (int method = 0; method < table.size(); method++) {
            if (table.total(method) < least || set(method) != set) {
                continue;
            }
            int size = byCounter ? table.shape(method).counterCount() : 1;
            for (int i = 0; i < size; i++) {
                action.accept(byCounter ? table.counter(method, i) : table.total(method));
            }
        }
    }
}
