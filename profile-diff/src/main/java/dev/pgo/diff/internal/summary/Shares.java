package dev.pgo.diff.internal.summary;

import dev.pgo.format.model.Unsigned;

/** Division in which a part of nothing is 0. */
public final class Shares {
    private Shares() {}

    public static double of(double part, double whole) {
        return whole == 0 ? 0 : Math.min(1, part / whole);
    }

    public static double ofCounts(long part, long whole) {
        return of(Unsigned.toDouble(part), Unsigned.toDouble(whole));
    }
}
