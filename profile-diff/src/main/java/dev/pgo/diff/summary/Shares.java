package dev.pgo.diff.summary;

import dev.pgo.format.model.Unsigned;

/** Division in which a part of nothing is 0. */
final class Shares {
    private Shares() {}

    static double of(double part, double whole) {
        return whole == 0 ? 0 : Math.min(1, part / whole);
    }

    static double ofCounts(long part, long whole) {
        return of(Unsigned.toDouble(part), Unsigned.toDouble(whole));
    }
}
