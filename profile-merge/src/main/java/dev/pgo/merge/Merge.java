package dev.pgo.merge;

import dev.pgo.format.model.Profile;
import dev.pgo.format.sum.ProfileSum;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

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
    public static MergeResult run(List<MergeInput> inputs, MergeOptions options) {
        List<Part> parts = Part.of(inputs);
        MergeResult fresh = options.blendDays > 0 ? new Blender(options).blend(parts) : weightedSum(parts, options);
        return options.published == null ? fresh : Holding.hold(fresh, parts, options.published, options);
    }

    static MergeResult weightedSum(List<Part> given, MergeOptions options) {
        Passes passes = new Passes(options);
        List<Part> parts = given;
        if (options.normalize) {
            passes.begin("weighing", parts.size());
            parts = Weights.normalize(passes.read(parts, (part, profile) -> {}));
            passes.stopSkipping();
        }
        MergedHeader header = new MergedHeader();
        ProfileSum sum = new ProfileSum();
        List<Set<String>> inFirst = new ArrayList<>();
        passes.begin("merging", parts.size());
        List<Part> used = passes.requireSome(passes.read(parts, (part, profile) -> {
            header.add(part, profile.header());
            if (inFirst.isEmpty()) {
                inFirst.add(Warnings.withSeveralSchemas(profile));
            }
            // Times play no part in choosing between lines, so that a sum of shards chooses as a sum of runs does.
            if (given.size() == 1 && part.runs() == 1) {
                sum.addSum(profile, part.countFactor(), 0);
            } else {
                sum.addInput(profile, part.countFactor(), part.sampleFactor(), 0);
            }
        }));
        Profile profile = sum.finish(header.build(used, Recipe.ofSum(used, options)));
        List<MergeWarning> warnings = Warnings.of(profile, used, header, sum.conflicts());
        warnings.addAll(Warnings.ofSum(profile, inFirst.get(0)));
        return MergeResult.of(profile, null, passes.leftOut(), warnings);
    }
}
