package dev.pgo.merge;

import dev.pgo.diff.internal.projection.ArmOrder;
import dev.pgo.format.ProfileSource;
import dev.pgo.format.internal.sum.ProfileSum;
import dev.pgo.format.model.BuildCode;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain;
import dev.pgo.format.model.Toolchain.Trait;
import dev.pgo.format.support.ProfileException;
import dev.pgo.merge.internal.Rounding;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Sums and blends profiles, and holds a published one steady against the result.
 *
 * <p>The result does not depend on the order of the inputs or on the number of threads. Weighted counts are added
 * exactly and rounded once; one that was above zero stays above zero, and one that does not fit saturates. Plain sums
 * are associative. Inputs are read a few at a time, so memory follows the number of distinct methods.
 *
 * <p>It throws {@link dev.pgo.format.support.ProfileException} for a bad input, a mix of toolchains, or
 * nothing to merge.
 */
public final class Merge {
    private Merge() {}

    /** Returns the weighted sum or the blend that the options describe, held if they name a published profile. */
    public static MergeResult run(List<MergeInput> given, MergeOptions options) {
        BuildCode build = options.onto;
        UnaryOperator<ProfileSource> named =
                source -> build == null || options.published == null ? source : Onto.named(source, build);
        List<MergeInput> inputs = given.stream()
                .map(input -> new MergeInput(named.apply(input.source()), input.weight(), input.scenario()))
                .toList();
        List<Part> parts = Part.of(inputs);
        MergeOptions all = options.copy();
        ProfileSource published = options.published == null
                ? null
                : ProfileSource.of(
                        options.published.name(), named.apply(options.published).read());
        all.published = published;
        FreshProfile fresh = !all.target.isEmpty()
                ? FittedSum.sum(inputs, all)
                : all.blendDays > 0 ? new Blender(all).blend(parts) : weightedSum(parts, all);
        MergeResult result = build == null
                ? fresh.result()
                : fresh.result().carried(Onto.carry(fresh.result().profile(), build));
        return published == null ? result : Holding.hold(result, fresh.recent(), published, all);
    }

    static FreshProfile weightedSum(List<Part> given, MergeOptions options) {
        Passes passes = new Passes(options);
        List<Part> parts = given;
        Rounding rounding = new Rounding(1);
        if (options.normalize || roundsInItsOwnWay(given)) {
            passes.begin("weighing", parts.size());
            parts = passes.requireSome(passes.read(parts, (part, profile) -> {}));
            parts = Weights.whole(
                    options.normalize ? Weights.normalize(parts) : parts, passes.toolchain(), Weights.SUM_ERROR);
            rounding = Rounding.of(passes.toolchain(), Weights.sum(parts, Part::scaledTotal), false);
            passes.stopSkipping();
        }
        double unit = rounding.unit();
        MergedHeader header = new MergedHeader();
        ProfileSum sum = new ProfileSum();
        ArmOrder arms = new ArmOrder();
        passes.begin("merging", parts.size());
        List<Part> used = passes.requireSome(passes.read(parts, (part, profile) -> {
            header.add(part, profile.header(), "");
            // Times play no part in choosing between lines, so that a sum of shards chooses as a sum of runs does.
            if (given.size() == 1 && part.runs() == 1) {
                sum.addSum(profile, part.countFactor() * unit, 0);
            } else {
                sum.addInput(arms.of(profile), part.countFactor() * unit, part.sampleFactor() * unit, 0);
            }
        }));
        Profile profile = rounding.finish(sum.finish(header.build(used, Recipe.ofSum(used, options))));
        List<MergeWarning> warnings = Warnings.of(profile, used, header, sum.conflicts());
        warnings.addAll(Warnings.ofSum(used));
        return new FreshProfile(MergeResult.of(profile, null, passes.leftOut(), warnings), RecentDays.ofSum(used));
    }

    /** Samples and GCC's counts cannot just be rounded, so fractional weights need a first pass for the totals. */
    private static boolean roundsInItsOwnWay(List<Part> parts) {
        if (parts.stream().allMatch(part -> part.weight() == Math.rint(part.weight()))) {
            return false;
        }
        try {
            Toolchain toolchain = parts.get(0).source().header().toolchain();
            return toolchain.sampled() || toolchain.has(Trait.WHOLE_MULTIPLES);
        } catch (ProfileException e) {
            return true;
        }
    }
}
