package dev.pgo.diff.internal.score;

import dev.pgo.diff.score.MethodChange.Tally;
import dev.pgo.diff.score.Status;
import dev.pgo.format.model.Chunk;
import dev.pgo.format.model.Unsigned;

/** The overlap, and each row's distance. */
public final class Scores {
    private final Join join;
    private final double[] distances;
    private final Tallies byStatus;
    private double shared;
    private double totalDistance;
    private double methodOverlaps;

    public Scores(Join join) {
        this.join = join;
        distances = new double[join.rows()];
        byStatus = new Tallies(join, Status.values().length);
        for (int row = 0; row < distances.length; row++) {
            score(row);
        }
    }

    private void score(int row) {
        double distance;
        if (join.hasEmptySide()) {
            // The side that has counts accounts for the whole gap, so the distances still add up to 1.
            distance = join.shareA(row) + join.shareB(row);
        } else if (join.status(row) == Status.MATCHED) {
            distance = scoreMatched(join.inA(row), join.inB(row));
        } else {
            distance = (join.shareA(row) + join.shareB(row)) / 2;
        }
        distances[row] = distance;
        totalDistance += distance;
        byStatus.add(join.status(row), row, distance);
    }

    /** Divides, and never multiplies by a reciprocal: equal ratios then give equal doubles and a distance of 0. */
    private double scoreMatched(int methodA, int methodB) {
        MethodTable a = join.a();
        MethodTable b = join.b();
        double ownA = a.total(methodA);
        double ownB = b.total(methodB);
        if (ownA == 0 || ownB == 0) {
            methodOverlaps += ownA == ownB ? 1 : 0;
            return (a.share(ownA) + b.share(ownB)) / 2;
        }
        Chunk.Layer valuesA = a.layer(methodA);
        Chunk.Layer valuesB = b.layer(methodB);
        double allA = a.total();
        double allB = b.total();
        double common = 0;
        double gap = 0;
        double gapWithin = 0;
        int i = a.firstCounter(methodA);
        int j = b.firstCounter(methodB);
        for (int end = i + a.shape(methodA).counterCount(); i < end; i++, j++) {
            double countA = Unsigned.toDouble(valuesA.value(i));
            double countB = Unsigned.toDouble(valuesB.value(j));
            double shareA = countA / allA;
            double shareB = countB / allB;
            common += Math.min(shareA, shareB);
            gap += Math.abs(shareA - shareB);
            gapWithin += Math.abs(countA / ownA - countB / ownB);
        }
        shared += common;
        methodOverlaps += Math.max(0, 1 - gapWithin / 2);
        return gap / 2;
    }

    /** Returns an overlap from whichever of its two sums is exact at the nearer end: 0 and 1 come out as such. */
    static double overlap(double shared, double distance) {
        return shared <= 0.5 ? shared : 1 - distance;
    }

    public double overlap() {
        return overlap(shared, totalDistance);
    }

    public double meanMethodOverlap() {
        int matched = tally(Status.MATCHED).methods();
        return matched == 0 ? 0 : methodOverlaps / matched;
    }

    public Tally tally(Status status) {
        return byStatus.of(status);
    }

    double[] distances() {
        return distances;
    }
}
