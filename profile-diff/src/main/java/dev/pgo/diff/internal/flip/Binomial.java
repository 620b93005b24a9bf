package dev.pgo.diff.internal.flip;

/** Tells evidence from chance, at 95% confidence. */
final class Binomial {
    private static final double Z = 1.959964;
    private static final double ONE_TAIL = 0.025;

    private Binomial() {}

    /** Returns the lower end of Wilson's interval for the rate behind k hits in n trials. */
    static double low(double k, double n) {
        return n <= 0 ? 0 : (k + Z * Z / 2 - Z * Math.sqrt(Math.max(0, k * (n - k) / n) + Z * Z / 4)) / (n + Z * Z);
    }

    /** Returns the upper end of that interval. */
    static double high(double k, double n) {
        return 1 - low(n - k, n);
    }

    /** Returns whether one outcome is surely likelier than another. */
    static boolean leads(double winner, double loser) {
        return low(winner, winner + loser) > 0.5;
    }

    /**
     * Returns whether an outcome seen k times in n trials is surely missing from other trials that never showed it. At
     * one common rate, each hit would fall among the n with probability n / (n + trialsWithout).
     */
    static boolean isAbsent(double trialsWithout, double k, double n) {
        return k * Math.log1p(trialsWithout / n) > -Math.log(ONE_TAIL);
    }
}
