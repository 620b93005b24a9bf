package dev.pgo.diff.internal.flip;

import dev.pgo.diff.internal.score.MethodTable;
import dev.pgo.format.internal.place.Places;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.Toolchain.Trait;
import dev.pgo.format.model.Unsigned;
import org.apache.commons.math3.special.Erf;

/**
 * Tells evidence from chance, at 95% confidence. Exact counts are judged one decision at a time. Samples are so few
 * that every decision is in doubt, so there the 5% is shared among all of them.
 */
final class Chance {
    private static final double ONE_TAIL = 0.025;
    private static final double Z = 1.959964;
    private static final int FEWEST = 3;

    /** How many observations one count of each profile stands for. */
    final double perCountA;

    final double perCountB;

    /** The least share of all counts that a flip must move to be sure. */
    final double leastStake;

    private final double tail;
    private final double z;

    Chance(MethodTable a, MethodTable b) {
        perCountA = perCount(a);
        perCountB = perCount(b);
        leastStake = b.header().toolchain().has(Trait.LISTS_PLACES)
                ? Places.LEAST_MOVE / Math.min(a.total() * perCountA, b.total() * perCountB)
                : 0;
        boolean sampled = b.header().toolchain().sampled();
        tail = sampled ? ONE_TAIL / Math.max(places(a), places(b)) : ONE_TAIL;
        z = sampled ? Math.sqrt(2) * Erf.erfcInv(2 * tail) : Z;
    }

    /** A merge can scale counts, which adds no evidence and takes none away. */
    static double perCount(MethodTable table) {
        Header header = table.header();
        return header.samples() > 0 ? header.samples() / table.total() : Math.max(1, header.runs()) / table.runs();
    }

    /** Counts the methods and calls that have enough samples to be found in a flip at all. */
    private static double places(MethodTable table) {
        double least = FEWEST / perCount(table);
        double places = 1;
        for (int method = 0; method < table.size(); method++) {
            places += table.total(method) >= least ? 1 : 0;
            for (int site = 0; site < table.shape(method).sites().size(); site++) {
                places += Unsigned.toDouble(table.site(method, site).total()) >= least ? 1 : 0;
            }
        }
        return places;
    }

    /** Returns the lower end of Wilson's interval for the rate behind k hits in n trials. */
    double low(double k, double n) {
        return n <= 0 ? 0 : (k + z * z / 2 - z * Math.sqrt(Math.max(0, k * (n - k) / n) + z * z / 4)) / (n + z * z);
    }

    /** Returns the upper end of that interval. */
    double high(double k, double n) {
        return 1 - low(n - k, n);
    }

    /** Returns whether one outcome is surely likelier than another. */
    boolean leads(double winner, double loser) {
        return low(winner, winner + loser) > 0.5;
    }

    /**
     * Returns whether an outcome seen k times in n trials is surely missing from other trials that never showed it. At
     * one common rate, each hit would fall among the n with probability n / (n + trialsWithout).
     */
    boolean isAbsent(double trialsWithout, double k, double n) {
        return k * Math.log1p(trialsWithout / n) > -Math.log(tail);
    }

    /** Returns whether a count of A and one of B are surely other shares of their totals. */
    boolean differ(double countA, double totalA, double countB, double totalB) {
        double hitsA = countA * perCountA;
        double hitsB = countB * perCountB;
        double trialsA = totalA * perCountA;
        double trialsB = totalB * perCountB;
        if (hitsA == 0 || hitsB == 0) {
            return hitsA == 0 ? isAbsent(trialsA, hitsB, trialsB) : isAbsent(trialsB, hitsA, trialsA);
        }
        return low(hitsA, trialsA) > high(hitsB, trialsB) || low(hitsB, trialsB) > high(hitsA, trialsA);
    }
}
