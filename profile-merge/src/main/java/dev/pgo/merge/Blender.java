package dev.pgo.merge;

import dev.pgo.format.model.Header;
import dev.pgo.format.model.Profile;
import dev.pgo.format.sum.ProfileSum;
import dev.pgo.merge.internal.carry.Builds;
import dev.pgo.merge.internal.carry.Carry;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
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
    private static final int MAX_SPARE_BITS = 24;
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
                inputs,
                passes,
                options,
                (part, profile) -> buildOf.put(
                        part.source(), builds.assign(profile, part.dating().day())));
        List<Part> parts =
                Weights.blend(options.normalize ? Weights.normalize(window.parts()) : window.parts(), options.halfLife);
        parts.sort(null);
        Map<Integer, List<Part>> byBuild = new TreeMap<>();
        for (Part part : parts) {
            byBuild.computeIfAbsent(Objects.requireNonNull(buildOf.get(part.source())), build -> new ArrayList<>())
                    .add(part);
        }

        List<List<Part>> batches = new ArrayList<>();
        for (List<Part> build : byBuild.values()) {
            // What is carried goes day by day, so that each day has its own account.
            boolean whole = batches.isEmpty() && !builds.mayHideEdits();
            batches.addAll(
                    whole ? List.of(build) : Window.byDay(build).descendingMap().values());
        }

        double unit = batches.size() == 1 ? 1 : unit(Weights.sum(parts, Part::scaledTotal));
        Carry carry = new Carry(builds::isGone);
        Map<LocalDate, Double> uncarried = sumBatches(batches, carry, parts.size(), unit);
        Header built = header.build(parts, Recipe.ofBlend(window, options));
        Carry.Result account = carry.finish(built, unit);
        Profile profile = account.profile();
        MergeResult.Blend blend = new MergeResult.Blend(
                window.from(),
                window.to(),
                Window.days(built.inputs(), uncarried),
                account.edited(),
                account.carried(),
                account.dropped(),
                account.added());
        List<MergeWarning> warnings = Warnings.ofBlend(parts, account.undecided());
        warnings.addAll(Warnings.of(profile, parts, header, conflicts));
        return MergeResult.of(profile, blend, passes.leftOut(), warnings);
    }

    /** Returns the share of each day that found no place in the newest code. */
    private Map<LocalDate, Double> sumBatches(List<List<Part>> batches, Carry carry, int inputs, double unit) {
        passes.stopSkipping();
        passes.begin("blending", inputs);
        Map<LocalDate, Double> lost = new HashMap<>();
        Map<LocalDate, Double> totals = new HashMap<>();
        long samplesBefore = 0;
        for (List<Part> batch : batches) {
            ProfileSum sum = new ProfileSum();
            passes.read(batch, (part, profile) -> {
                header.add(part, profile.header());
                long time = part.dating().time().toEpochMilli();
                sum.addInput(profile, part.countFactor() * unit, part.sampleFactor() * unit, time);
                totals.merge(part.dating().day(), part.scaledTotal() * unit, Double::sum);
            });
            Header all = header.build(batch, "");
            Header own = all.toBuilder().samples(all.samples() - samplesBefore).build();
            samplesBefore = all.samples();
            lost.merge(batch.get(0).dating().day(), carry.addOlder(sum.finish(own)), Double::sum);
            conflicts.addAll(sum.conflicts());
        }
        lost.replaceAll((day, counts) -> counts <= 0 ? 0 : Math.min(1, counts / totals.getOrDefault(day, counts)));
        return lost;
    }

    /**
     * Returns what one count is worth while builds are carried. Rounding each build to whole counts would turn a method
     * that runs once a day into one that runs once a build.
     */
    private static double unit(double total) {
        return 1 << Math.max(0, Math.min(MAX_SPARE_BITS, USED_BITS - Math.getExponent(total)));
    }
}
