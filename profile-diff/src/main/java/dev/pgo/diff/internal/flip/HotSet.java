package dev.pgo.diff.internal.flip;

import dev.pgo.diff.internal.score.MethodTable;
import dev.pgo.format.model.CompilerRules;
import dev.pgo.format.model.ContextSensitive;
import java.util.Arrays;
import java.util.function.DoubleConsumer;
import java.util.stream.DoubleStream;

/** The hottest methods or counters that together hold 99% of a profile's counts, and any that tie with the last. */
final class HotSet {
    /** Counts from 1 up fall into bands, 64 to each doubling, by the leading bits of their doubles. */
    private static final int BAND_BITS = 46;

    private static final long ONE = Double.doubleToRawLongBits(1);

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
            cutoffs[set] = cutoff(set);
        }
        return count >= cutoffs[set];
    }

    private int set(int method) {
        return byCounter && ContextSensitive.is(table.shape(method)) ? 1 : 0;
    }

    /** Returns the smallest count in the set. It sorts the counts of one band only. */
    private double cutoff(int set) {
        double[] byBand = new double[band(table.total()) + 1];
        forEach(set, 1, count -> byBand[band(count)] += count);
        double missing = CompilerRules.HOT * Arrays.stream(byBand).sum();
        int band = byBand.length - 1;
        while (band > 0 && byBand[band] < missing) {
            missing -= byBand[band--];
        }
        int last = band;
        DoubleStream.Builder inBand = DoubleStream.builder();
        forEach(set, Double.longBitsToDouble(ONE + ((long) last << BAND_BITS)), count -> {
            if (count > 0 && band(count) == last) {
                inBand.add(count);
            }
        });
        double[] counts = inBand.build().toArray();
        Arrays.sort(counts);
        double cutoff = Double.POSITIVE_INFINITY;
        for (int i = counts.length - 1; i >= 0 && missing > 0; i--) {
            cutoff = counts[i];
            missing -= cutoff;
        }
        return cutoff;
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

    private static int band(double count) {
        return count < 1 ? 0 : (int) ((Double.doubleToRawLongBits(count) - ONE) >>> BAND_BITS);
    }
}
