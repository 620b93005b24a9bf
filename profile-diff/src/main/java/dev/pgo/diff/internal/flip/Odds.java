package dev.pgo.diff.internal.flip;

import static dev.pgo.format.model.Toolchain.CompilerRules.ENOUGH_TO_PRUNE;

/** How often each side of one branch or switch was taken in A and in B. */
final class Odds {
    static final int NONE = -1;

    private final Chance chance;
    private final double[] a;
    private final double[] b;

    // The totals include the sides that only one version of the code has. The arrays hold zeros for those.
    double totalA;
    double totalB;

    Odds(int sides, Chance chance) {
        this.chance = chance;
        a = new double[sides];
        b = new double[sides];
    }

    void set(int side, double countA, double countB) {
        a[side] = countA;
        b[side] = countB;
    }

    double rateA(int side) {
        return a[side] / totalA;
    }

    double rateB(int side) {
        return b[side] / totalB;
    }

    int likelyInA() {
        return likely(a, totalA);
    }

    int likelyInB() {
        return likely(b, totalB);
    }

    private static int likely(double[] counts, double total) {
        double unaligned = total;
        double most = 0;
        int likely = NONE;
        for (int side = 0; side < counts.length; side++) {
            unaligned -= counts[side];
            if (counts[side] >= most) {
                likely = counts[side] > most ? side : NONE;
                most = counts[side];
            }
        }
        return most > unaligned ? likely : NONE;
    }

    boolean surelyTurned() {
        int likelyA = likelyInA();
        int likelyB = likelyInB();
        return chance.leads(a[likelyA] * chance.perCountA, a[likelyB] * chance.perCountA)
                && chance.leads(b[likelyB] * chance.perCountB, b[likelyA] * chance.perCountB);
    }

    /** Returns the part of the executions that took another side. */
    double moved() {
        double gap = 0;
        for (int side = 0; side < a.length; side++) {
            gap += Math.abs(rateA(side) - rateB(side));
        }
        return gap / 2;
    }

    /** Returns the busiest of the sides that a compiler would prune with one profile and keep with the other. */
    int prunedOnOneSide() {
        int busiest = NONE;
        for (int side = 0; side < a.length; side++) {
            if (isPrunedOnOneSide(a[side], totalA, b[side], totalB)
                    && (busiest == NONE || rateA(side) + rateB(side) > rateA(busiest) + rateB(busiest))) {
                busiest = side;
            }
        }
        return busiest;
    }

    boolean surelyPruned(int side) {
        return chance.differ(a[side], totalA, b[side], totalB);
    }

    static boolean isPrunedOnOneSide(double countA, double totalA, double countB, double totalB) {
        return countA == 0 ? countB > 0 && totalA >= ENOUGH_TO_PRUNE : countB == 0 && totalB >= ENOUGH_TO_PRUNE;
    }
}
