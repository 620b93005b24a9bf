package dev.pgo.diff.internal.flip;

import dev.pgo.diff.internal.score.MethodTable;
import java.util.Arrays;

/** The hot set: the hottest methods that together hold 99% of a profile's counts, and any that tie with the last. */
final class HotSet {
    private static final double COVERS = 0.99;

    private HotSet() {}

    /** Returns the smallest total in the hot set of a profile with counts. It sorts the methods of one octave only. */
    static double cutoff(MethodTable table) {
        double[] byOctave = new double[Double.MAX_EXPONENT + 1];
        for (int method = 0; method < table.size(); method++) {
            byOctave[octave(table.total(method))] += table.total(method);
        }
        double missing = COVERS * table.total();
        int octave = byOctave.length - 1;
        while (octave > 0 && byOctave[octave] < missing) {
            missing -= byOctave[octave--];
        }
        double[] totals = new double[table.size()];
        int count = 0;
        for (int method = 0; method < table.size(); method++) {
            if (octave(table.total(method)) == octave) {
                totals[count++] = table.total(method);
            }
        }
        Arrays.sort(totals, 0, count);
        do {
            missing -= totals[--count];
        } while (missing > 0 && count > 0);
        return totals[count];
    }

    private static int octave(double total) {
        return Math.max(0, Math.getExponent(total));
    }
}
