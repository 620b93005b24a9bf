package dev.pgo.merge;

import dev.pgo.diff.internal.programs.Program;
import dev.pgo.diff.internal.programs.Programs;
import dev.pgo.diff.internal.programs.Run;
import dev.pgo.format.internal.sum.ProfileSum;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain;
import dev.pgo.format.model.Toolchain.Trait;
import dev.pgo.merge.internal.Rounding;
import dev.pgo.merge.internal.carry.Carry;
import dev.pgo.merge.internal.carry.Ledger;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * Makes one blend. A first pass finds each input's total and the code that it lists. A second sums each program's builds
 * one at a time, newest first, and carries each onto the code of those before it.
 */
final class Blender {
    private final MergeOptions options;
    private final Passes passes;
    private final MergedHeader header = new MergedHeader();
    private final Set<String> conflicts = new TreeSet<>();
    private final Ledger ledger = new Ledger();

    /** Each day's counts that found no place in the newest code. */
    private final Map<LocalDate, Double> uncarried = new HashMap<>();

    private int added;

    Blender(MergeOptions options) {
        this.options = options;
        passes = new Passes(options);
    }

    FreshProfile blend(List<Part> inputs) {
        Window window = Window.select(inputs, passes, options);
        RecentDays recent =
                FailedRuns.leaveOut(RecentDays.around(window, options.published != null, passes), options, passes);
        Programs programs = recent.programs();
        UnaryOperator<List<Part>> weighed = options.normalize ? Weights::normalize : UnaryOperator.identity();
        List<Part> parts = Weights.blend(
                weighed.apply(recent.used()),
                weighed.apply(recent.earlier()),
                part -> programs.of(part.run()),
                options.halfLife);
        parts = Weights.whole(parts, passes.toolchain(), Weights.BLEND_ERROR);
        Map<Program, List<List<Part>>> batches = new LinkedHashMap<>();
        Part.byProgram(parts, programs).forEach((program, own) -> batches.put(program, batches(program, own)));
        double total = Weights.sum(parts, Part::scaledTotal);
        boolean carries = batches.values().stream().anyMatch(own -> own.size() > 1);
        Rounding rounding = Rounding.of(passes.toolchain(), total, carries);

        passes.stopSkipping();
        passes.begin("blending", parts.size());
        ProfileSum sum = new ProfileSum();
        batches.forEach((program, own) -> add(program, own, rounding.unit(), sum));
        Profile profile = rounding.finish(sum.finish(header.build(parts, Recipe.ofBlend(window, options))));
        conflicts.addAll(sum.conflicts());

        Window.byDay(parts)
                .forEach((day, own) -> uncarried.computeIfPresent(
                        day, (key, lost) -> Math.min(1, lost / rounding.unit() / Weights.sum(own, Part::scaledTotal))));
        MergeResult.Blend blend = new MergeResult.Blend(
                window.from(),
                window.to(),
                Window.days(profile.header().inputs(), uncarried),
                ledger.methods(),
                ledger.carried() / rounding.unit() / total,
                ledger.dropped() / rounding.unit() / total,
                added);
        List<MergeWarning> warnings = Warnings.ofBlend(parts);
        warnings.addAll(Warnings.of(profile, parts, header, conflicts));
        return new FreshProfile(MergeResult.of(profile, blend, passes.leftOut(), warnings), recent);
    }

    /** Splits a program's inputs into what is summed before it is carried, newest first. */
    private List<List<Part>> batches(Program program, List<Part> parts) {
        Map<Run, Integer> builds = program.builds(parts.stream().map(Part::run).collect(Collectors.toSet()));
        Map<Integer, List<Part>> byBuild = parts.stream()
                .collect(Collectors.groupingBy(part -> builds.get(part.run()), TreeMap::new, Collectors.toList()));
        Toolchain toolchain = passes.toolchain();
        // Where only what ran is listed, moved calls and new methods show only when days are compared.
        boolean mayHideEdits = toolchain.has(Trait.LISTS_ONLY_WHAT_RAN)
                && !toolchain.has(Trait.LISTS_PLACES)
                && (toolchain.sampled() || options.holding);
        boolean fillsIn = toolchain.has(Trait.WHOLE_MULTIPLES) && byBuild.size() > 1;
        List<List<Part>> batches = new ArrayList<>();
        for (List<Part> build : byBuild.values()) {
            // What is carried goes day by day, so that each day has its own account.
            boolean whole = batches.isEmpty() && !mayHideEdits && !fillsIn;
            batches.addAll(
                    whole ? List.of(build) : Window.byDay(build).descendingMap().values());
        }
        return batches;
    }

    private void add(Program program, List<List<Part>> batches, double unit, ProfileSum blend) {
        if (batches.size() == 1) {
            read(batches.get(0), unit, blend);
            return;
        }
        Carry carry = new Carry(program::lacks, options.holding, ledger);
        for (List<Part> batch : batches) {
            ProfileSum sum = new ProfileSum();
            long samples = read(batch, unit, sum);
            Header own = header.build(batch, "").toBuilder().samples(samples).build();
            uncarried.merge(batch.get(0).day(), carry.addOlder(sum.finish(own)), Double::sum);
            conflicts.addAll(sum.conflicts());
        }
        Carry.Result carried = carry.finish();
        added += carried.added();
        blend.addSum(carried.profile(), 1, batches.get(0).get(0).millis());
    }

    /** Returns the number of samples. */
    private long read(List<Part> batch, double unit, ProfileSum sum) {
        long[] samples = {0};
        passes.read(batch, (part, profile) -> {
            header.add(part, profile.header(), part.day().toString());
            sum.addInput(profile, part.countFactor() * unit, part.sampleFactor() * unit, part.millis());
            samples[0] += profile.header().samples();
        });
        return samples[0];
    }
}
