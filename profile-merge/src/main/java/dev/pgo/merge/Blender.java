package dev.pgo.merge;

import dev.pgo.format.model.Header;
import dev.pgo.format.model.Profile;
import dev.pgo.format.sum.ProfileSum;
import dev.pgo.merge.internal.carry.Builds;
import dev.pgo.merge.internal.carry.Carry;
import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Makes one blend. A first pass over the window finds each input's total and build. A second sums the builds one at a
 * time, newest first, and carries each onto the code of those before it.
 */
final class Blender {
    private static final int MAX_SPARE_BITS = 16;
    private static final int USED_BITS = 56;

    private final MergeOptions options;
    private final Passes passes;
    private final MergedHeader header = new MergedHeader();
    private final Set<String> conflicts = new TreeSet<>();

    Blender(MergeOptions options) {
        this.options = options;
        passes = new Passes(options);
    }

    MergeResult blend(List<Part> inputs) {
        Builds builds = new Builds();
        IdentityHashMap<Object, Integer> buildOf = new IdentityHashMap<>();
        Window window = Window.select(
                inputs, passes, options, (part, profile) -> buildOf.put(part.source(), builds.assign(profile)));
        List<Part> parts =
                Weights.blend(options.normalize ? Weights.normalize(window.parts()) : window.parts(), options.halfLife);
        parts.sort(null);
        Map<Integer, List<Part>> byBuild = new TreeMap<>();
        for (Part part : parts) {
            byBuild.computeIfAbsent(Objects.requireNonNull(buildOf.get(part.source())), build -> new ArrayList<>())
                    .add(part);
        }

        double unit = byBuild.size() == 1 ? 1 : unit(Weights.sum(parts, Part::scaledTotal));
        Carry carry = sumBuilds(byBuild.values(), parts.size(), unit);
        Header built = header.build(parts, Recipe.ofBlend(window, options));
        Carry.Result account = carry.finish(built, unit);
        Profile profile = account.profile();
        MergeResult.Blend blend = new MergeResult.Blend(
                window.from(),
                window.to(),
                Window.days(built.inputs()),
                account.edited(),
                account.carried(),
                account.dropped(),
                account.added());
        List<String> warnings = Warnings.ofBlend(parts, account.undecided());
        warnings.addAll(Warnings.of(profile, parts, header, conflicts));
        return new MergeResult(profile, blend, passes.leftOut(), warnings);
    }

    private Carry sumBuilds(Collection<List<Part>> builds, int inputs, double unit) {
        passes.stopSkipping();
        passes.begin("blending", inputs);
        Carry carry = new Carry();
        for (List<Part> build : builds) {
            ProfileSum sum = new ProfileSum();
            passes.read(build, (part, profile) -> {
                header.add(part, profile.header());
                long time = part.dating().time().toEpochMilli();
                sum.addInput(profile, part.countFactor() * unit, part.sampleFactor() * unit, time);
            });
            carry.addOlder(sum.finish(header.build(build, "")));
            conflicts.addAll(sum.conflicts());
        }
        return carry;
    }

    /**
     * Returns what one count is worth while builds are carried. Rounding each build to whole counts would turn a method
     * that runs once a day into one that runs once a build.
     */
    private static double unit(double total) {
        return 1 << Math.max(0, Math.min(MAX_SPARE_BITS, USED_BITS - Math.getExponent(total)));
    }
}
