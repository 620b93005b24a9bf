package dev.pgo.diff.runs;

import dev.pgo.diff.internal.noise.Columns;
import dev.pgo.diff.internal.noise.Row;
import dev.pgo.diff.runs.Stability.UnstableMethod;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Site;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Follows each method through the runs that have counts: whether it varies at all, and by how much. */
final class MethodVariation {
    /** A mean distance below this is rounding. */
    private static final double ROUNDING = 1e-14;

    private final Columns columns;
    private final @Nullable Counts[] reference;
    private final BitSet countsVary = new BitSet();
    private final BitSet sitesVary = new BitSet();
    private final double[] deviationSums;
    private final double[] minShares;
    private final double[] maxShares;
    private final int[] runsWith;
    private int runs;

    /** Starts from any one of the runs, with which the others are compared exactly. */
    MethodVariation(Columns columns, @Nullable Counts[] reference) {
        this.columns = columns;
        this.reference = reference;
        deviationSums = new double[columns.methodCount()];
        minShares = new double[columns.methodCount()];
        maxShares = new double[columns.methodCount()];
        runsWith = new int[columns.methodCount()];
        Arrays.fill(minShares, 1);
    }

    void add(@Nullable Counts[] found, Row row, double[] deviations) {
        runs++;
        for (int method = 0; method < deviations.length; method++) {
            double share = row.share(columns, method);
            deviationSums[method] += deviations[method];
            minShares[method] = Math.min(minShares[method], share);
            maxShares[method] = Math.max(maxShares[method], share);
            runsWith[method] += share > 0 ? 1 : 0;
            for (int record = columns.firstRecord(method); record < columns.firstRecord(method + 1); record++) {
                compare(method, reference[record], found[record]);
            }
        }
    }

    private void compare(int method, @Nullable Counts expected, @Nullable Counts actual) {
        if (countsVary.get(method) || (expected == null && actual == null)) {
            return;
        }
        if (expected == null || actual == null || !Arrays.equals(expected.values(), actual.values())) {
            countsVary.set(method);
        } else if (!sitesVary.get(method) && !sameHistograms(expected, actual)) {
            sitesVary.set(method);
        }
    }

    /** A site that only one run measured, as with and without memory, is no difference between them. */
    private static boolean sameHistograms(Counts x, Counts y) {
        List<Site> theirs = y.shape().sites();
        for (int i = 0; i < x.shape().sites().size(); i++) {
            int match = Collections.binarySearch(theirs, x.shape().sites().get(i));
            if (match >= 0 && !x.site(i).equals(y.site(match))) {
                return false;
            }
        }
        return true;
    }

    boolean identical() {
        return countsVary.isEmpty() && sitesVary.isEmpty();
    }

    /** Leaves out the methods whose counts are constant, and those that only follow the length of the run. */
    List<UnstableMethod> unstable() {
        List<UnstableMethod> unstable = new ArrayList<>();
        for (int method = 0; method < deviationSums.length; method++) {
            double distance = countsVary.get(method) ? deviationSums[method] / runs : 0;
            if (countsVary.get(method) ? distance > ROUNDING : sitesVary.get(method)) {
                MethodShape shape = columns.shape(method);
                unstable.add(new UnstableMethod(
                        shape.name(),
                        shape.source(),
                        shape.line(),
                        distance,
                        minShares[method],
                        maxShares[method],
                        runsWith[method]));
            }
        }
        unstable.sort(Comparator.comparingDouble(UnstableMethod::distance).reversed());
        return unstable;
    }
}
