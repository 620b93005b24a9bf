package dev.pgo.diff.internal.score;

import dev.pgo.diff.score.MethodChange.Tally;

/** Adds rows up by status or by cause. It adds counts, not shares, so that a whole profile comes to exactly 1. */
final class Tallies {
    private final Join join;
    private final int[] methods;
    private final double[] countsA;
    private final double[] countsB;
    private final double[] distances;

    Tallies(Join join, int groups) {
        this.join = join;
        methods = new int[groups];
        countsA = new double[groups];
        countsB = new double[groups];
        distances = new double[groups];
    }

    @SuppressWarnings("EnumOrdinal") // An array by ordinal, as in EnumMap, without boxing the sums.
    void add(Enum<?> group, int row, double distance) {
        int at = group.ordinal();
        methods[at]++;
        countsA[at] += join.a().total(join.inA(row));
        countsB[at] += join.b().total(join.inB(row));
        distances[at] += distance;
    }

    @SuppressWarnings("EnumOrdinal")
    Tally of(Enum<?> group) {
        int at = group.ordinal();
        return new Tally(
                methods[at],
                Math.min(1, join.a().share(countsA[at])),
                Math.min(1, join.b().share(countsB[at])),
                Math.min(1, distances[at]));
    }
}
