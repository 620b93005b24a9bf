package dev.pgo.diff.runs;

import dev.pgo.diff.evidence.CannotTell;
import dev.pgo.diff.evidence.CannotTell.Reason;
import dev.pgo.diff.internal.noise.Columns;
import dev.pgo.diff.internal.noise.Row;
import dev.pgo.diff.internal.noise.Translation;
import dev.pgo.diff.internal.noise.TwoSets;
import dev.pgo.diff.internal.projection.ArmOrder;
import dev.pgo.diff.internal.stats.Welch;
import dev.pgo.diff.runs.Significance.MovedMethod;
import dev.pgo.diff.score.Side;
import dev.pgo.diff.stats.Interval;
import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.MethodShape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;
import org.jspecify.annotations.Nullable;

/** Tests whether two sets of runs differ, and then judges apart whether the difference is of a size that matters. */
final class SignificanceAnalysis {
    /**
     * A machine's load drifts, and with it the retries and waits of a whole set of runs. Such a shift is consistent, so
     * it passes a test of means, but it is about as small as the noise. To count, the methods that moved must together
     * have a distance of this many times the noise, kept within the two bounds below.
     */
    private static final double DRIFT_PER_NOISE = 2;

    private static final double LEAST_DRIFT = 1e-5;
    private static final double MOST_DRIFT = 0.005;

    /** Or one method that is not cold surely grew or shrank by this factor. */
    private static final double LARGE_RATIO = 1.25;

    private static final double COLD = 0.005;

    /** A method that changes pulls the scale of the runs a little, so that others seem to change by up to this part. */
    private static final double SCALE_ERROR = 0.005;

    /** Runs that lie this far from their mean, on average, do different things. Loud noise is under half of it. */
    private static final double MOST_SPREAD = 0.1;

    private final Columns columns;
    private final TwoSets sets;

    /** Reads the runs again. Each side has {@link SetComparison#MIN_RUNS} with counts. */
    SignificanceAnalysis(Survey a, Survey b) {
        Translation translation = new Translation(a.pooled(), b.pooled());
        List<ProfileSource> runsA = new ArrayList<>();
        a.withCounts().forEach(run -> runsA.add(run.map(translation::apply)));
        columns = new Columns(ArmOrder.sum(
                List.of(ProfileSource.of("A", translation.apply(a.pooled())), ProfileSource.of("B", b.pooled()))));
        sets = new TwoSets(columns, runsA, b.withCounts());
    }

    /** Returns that a side is not one workload, if so. Its spread would then pass for noise, and hide any change. */
    Optional<CannotTell> unlikeRuns(Side side, boolean isA) {
        Header header = side.header();
        double perCount =
                header.samples() > 0 ? header.samples() / side.profile().total() : Double.POSITIVE_INFINITY;
        double spread = sets.spread(isA, perCount);
        return spread > MOST_SPREAD
                ? Optional.of(CannotTell.because(Reason.UNLIKE_RUNS, spread, side.name()))
                : Optional.empty();
    }

    Significance test() {

        double[] pValues = sets.pValues();
        Row meanA = sets.meanA();
        Row meanB = sets.meanB();
        double[] displaced = new double[sets.size()];
        List<MovedMethod> moved = new ArrayList<>();
        for (int method : worthNaming(sets, pValues)) {
            MethodShape shape = columns.shape(method);
            moved.add(new MovedMethod(
                    shape.name(),
                    shape.source(),
                    shape.line(),
                    meanA.share(columns, method),
                    meanB.share(columns, method),
                    meanA.distance(meanB, columns, method),
                    pValues[method],
                    ratio(sets.scaledCounts(method), sets.sizeA())));
            sets.addDisplacement(method, displaced);
        }
        moved.sort(Comparator.comparingDouble(MovedMethod::distance).reversed());
        double pValue = Arrays.stream(pValues).min().orElse(1);
        if (moved.isEmpty()) {
            return new Significance(pValue, sets.noise(), moved, null, false);
        }
        Interval size = difference(displaced, sets.sizeA());
        double drift = Math.max(LEAST_DRIFT, Math.min(MOST_DRIFT, DRIFT_PER_NOISE * sets.noise()));
        boolean small = size.value() < drift && moved.stream().noneMatch(SignificanceAnalysis::isLarge);
        return new Significance(pValue, sets.noise(), moved, size, small);
    }

    private static int[] worthNaming(TwoSets sets, double[] pValues) {
        int[] real = IntStream.range(0, pValues.length)
                .filter(method -> pValues[method] <= Significance.LEVEL)
                .toArray();
        int[] clear = Arrays.stream(real)
                .filter(method -> sets.relativeChange(method) >= SCALE_ERROR)
                .toArray();
        return clear.length > 0 ? clear : real;
    }

    private static boolean isLarge(MovedMethod method) {
        Interval ratio = method.ratio();
        return Math.max(method.shareA(), method.shareB()) >= COLD
                && (ratio == null || ratio.low() >= LARGE_RATIO || ratio.high() <= 1 / LARGE_RATIO);
    }

    /** Returns B's mean over A's. The interval is that of the difference between B and A taken so many times. */
    private static @Nullable Interval ratio(double[] values, int sizeA) {
        double meanA = StatUtils.mean(values, 0, sizeA);
        if (meanA == 0) {
            return null;
        }
        double ratio = StatUtils.mean(values, sizeA, values.length - sizeA) / meanA;
        double[] level = values.clone();
        Arrays.setAll(level, i -> i < sizeA ? ratio * values[i] : values[i]);
        Interval rest = difference(level, sizeA);
        double margin = (rest.high() - rest.value()) / meanA;
        return new Interval(ratio, Math.max(0, ratio - margin), ratio + margin);
    }

    private static Interval difference(double[] values, int sizeA) {
        return Welch.difference(Arrays.copyOf(values, sizeA), Arrays.copyOfRange(values, sizeA, values.length));
    }
}
