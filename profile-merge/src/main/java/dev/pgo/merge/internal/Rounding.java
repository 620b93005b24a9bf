package dev.pgo.merge.internal;

import dev.pgo.format.internal.sum.ProfileSum;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain;
import dev.pgo.format.model.Toolchain.Trait;
import dev.pgo.format.model.Unsigned;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;

/**
 * Turns weighted counts into whole ones. Steps before the last work in fractions of a count, since rounding each build
 * would turn a method that runs once a day into one that runs once a build.
 *
 * @param unit what one count is worth until then
 */
public record Rounding(double unit) {
    private static final int MAX_SPARE_BITS = 24;
    private static final int USED_BITS = 56;

    /** Each of two counts may be off by this part, which keeps their ratio within 1%. */
    private static final double MOST_ERROR = 0.005;

    private static final double MOST_LIFT = 1e6;

    /**
     * Chooses the unit for a sum.
     *
     * @param inSteps whether sums will be added to sums
     */
    public static Rounding of(Toolchain toolchain, double total, boolean inSteps) {
        boolean fractions = (inSteps && !toolchain.has(Trait.WHOLE_MULTIPLES)) || keepsRatios(toolchain);
        int bits = Math.max(0, Math.min(MAX_SPARE_BITS, USED_BITS - Math.getExponent(total)));
        return new Rounding(fractions ? 1 << bits : 1);
    }

    /** Returns a sum in whole counts. */
    public Profile finish(Profile inUnits) {
        if (unit == 1) {
            return inUnits;
        }
        double lift = lift(inUnits.header().toolchain(), inUnits.methods(), 1 / unit);
        ProfileSum rounded = new ProfileSum();
        rounded.addSum(inUnits, lift / unit, 0);
        Header header = inUnits.header();
        return rounded.finish(
                lift == 1
                        ? header
                        : header.toBuilder()
                                .scaledRuns(header.runsWorth() * lift)
                                .build());
    }

    /**
     * Returns the whole number by which a profile must be multiplied before records are scaled into it by a factor. A third
     * of a sample would round to a whole one, so samples are multiplied by a power of ten until their ratios survive.
     */
    public static double lift(Toolchain toolchain, List<MethodProfile> records, double factor) {
        if (toolchain.has(Trait.WHOLE_MULTIPLES)) {
            boolean anyRan = records.stream().anyMatch(record -> record.counts().total() > 0);
            return anyRan ? WholeFactors.toMeet(toolchain, factor) : 1;
        }
        double lift = 1;
        for (MethodProfile record : keepsRatios(toolchain) ? records : List.<MethodProfile>of()) {
            LongStream seen = record.counts().sites().stream()
                    .flatMap(site -> site.values().stream())
                    .mapToLong(Histogram.Value::count);
            for (long count : LongStream.concat(Arrays.stream(record.counts().values()), seen)
                    .toArray()) {
                while (lift < MOST_LIFT && !survives(Unsigned.toDouble(count) * factor * lift)) {
                    lift *= 10;
                }
            }
        }
        return lift;
    }

    private static boolean survives(double count) {
        return Math.abs(Math.rint(count) - count) <= MOST_ERROR * count;
    }

    /** A file of places has nowhere to say how many samples stand behind its counts, so they must stay samples. */
    private static boolean keepsRatios(Toolchain toolchain) {
        return toolchain.sampled() && !toolchain.has(Trait.LISTS_PLACES);
    }
}
