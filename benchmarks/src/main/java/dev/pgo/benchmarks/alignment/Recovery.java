package dev.pgo.benchmarks.alignment;

import dev.pgo.diff.ProfileDiff;
import dev.pgo.diff.internal.match.Alignment;
import dev.pgo.diff.score.MethodChange;
import dev.pgo.diff.score.Status;
import dev.pgo.format.model.MethodProfile;
import java.util.HashSet;
import java.util.Set;

/**
 * What alignment wins back. A method still exists if it paired, or if the other profile has an unpaired method of the
 * same class and name, whatever its parameters and serial number: that is, one that pairing may have missed.
 *
 * @param lost the share of counts, as a mean of both sides, in methods that still exist and are not matched
 * @param aligned the share of counts in their aligned blocks
 */
record Recovery(double lost, double aligned) {
    static Recovery of(ProfileDiff diff) {
        Set<String> onlyInA = new HashSet<>();
        Set<String> onlyInB = new HashSet<>();
        for (MethodChange change : diff.methods()) {
            if (change.a() == null || change.b() == null) {
                (change.a() == null ? onlyInB : onlyInA).add(plainName(change));
            }
        }
        double lost = 0;
        double aligned = 0;
        for (MethodChange change : diff.changes()) {
            MethodProfile a = change.a();
            MethodProfile b = change.b();
            if (a == null || b == null) {
                lost += (a == null ? onlyInA : onlyInB).contains(plainName(change)) ? change.distance() : 0;
            } else if (change.status() != Status.MATCHED) {
                lost += change.distance();
                Alignment alignment = Alignment.of(a.shape(), b.shape());
                for (int i = 0; i < a.shape().blocks().size(); i++) {
                    int j = alignment.block(i);
                    aligned += j == Alignment.NONE ? 0 : share(diff, a, i, b, j);
                }
            }
        }
        return new Recovery(lost, aligned);
    }

    /** Returns the share of a pair of blocks, as a mean of both sides. */
    static double share(ProfileDiff diff, MethodProfile a, int i, MethodProfile b, int j) {
        return ((double) a.counts().block(i) / diff.a().total()
                        + (double) b.counts().block(j) / diff.b().total())
                / 2;
    }

    private static String plainName(MethodChange change) {
        return change.name().substring(0, change.name().indexOf('(')).replaceAll("\\$\\d+", "\\$");
    }
}
