package dev.pgo.report.internal.html.data;

import static dev.pgo.report.internal.words.Numbers.count;

import dev.pgo.diff.ProfileDiff;
import dev.pgo.diff.work.WorkDiff;
import dev.pgo.report.internal.words.Names;
import java.util.Arrays;
import java.util.List;

/**
 * The one scale on which a page shows the counts of its sides.
 *
 * @param factors what each side's counts are multiplied by
 * @param words the sentence that tells the reader; empty if there is one side
 */
public record CountScale(List<Double> factors, String words) {
    /** One profile's counts as they are. */
    static final CountScale ONE_SIDE = new CountScale(List.of(1.0), "");

    /** Returns the scale of two profiles that already have the same one. */
    public static CountScale given(String words) {
        return new CountScale(List.of(1.0, 1.0), words);
    }

    /** Returns the scale of a diff, which judges counts per operation or else per run. */
    public static CountScale of(ProfileDiff diff) {
        WorkDiff work = diff.work();
        String counts = diff.b().header().toolchain().sampled() ? "Samples" : "Counts";
        if (work.operation().isPresent()) {
            return new CountScale(
                    List.of(1 / work.unitsA(), 1 / work.unitsB()),
                    counts + " are per call of "
                            + Names.shortestMethod(work.operation().get()) + ".");
        }
        double runsA = diff.a().header().runsWorth();
        double runsB = diff.b().header().runsWorth();
        return runsA <= 0 || runsB <= 0 || (runsA == 1 && runsB == 1)
                ? given(counts + " are as measured: A has " + count(diff.a().total()) + " in all, and B "
                        + count(diff.b().total()) + ".")
                : new CountScale(
                        List.of(1 / runsA, 1 / runsB),
                        counts + " are per run: A has " + count(diff.a().total() / runsA) + " in all, and B "
                                + count(diff.b().total() / runsB) + ".");
    }

    /** Scales a count for each side in place, and returns the array. */
    double[] apply(double[] counts) {
        Arrays.setAll(counts, side -> counts[side] * factors.get(side));
        return counts;
    }
}
