package dev.pgo.merge;

import dev.pgo.diff.internal.programs.LiveCode;
import dev.pgo.diff.internal.programs.Program;
import dev.pgo.diff.internal.programs.Programs;
import dev.pgo.diff.internal.projection.ArmOrder;
import dev.pgo.diff.stale.Staleness;
import dev.pgo.format.ProfileSource;
import dev.pgo.format.internal.derived.Unreachable;
import dev.pgo.format.internal.sum.HeaderSum;
import dev.pgo.format.internal.sum.ProfileSum;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.support.ProfileException;
import dev.pgo.merge.internal.hold.Background;
import dev.pgo.merge.internal.hold.Holder;
import dev.pgo.merge.internal.hold.Observations;
import dev.pgo.merge.internal.hold.Observations.Observation;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Follows a merge with a hold, and gathers what the inputs show of the noise and of the code that still exists. */
final class Holding {
    /** The most days, or groups of inputs, that the noise is measured on. */
    static final int OBSERVATIONS = 14;

    /** A program is retired once the inputs of this many days have all lacked it. */
    private static final int RETIRED_DAYS = 30;

    private final RecentDays recent;
    private final Programs programs;
    private final MergeOptions options;

    private Holding(RecentDays recent, MergeOptions options) {
        this.recent = recent;
        programs = recent.programs();
        this.options = options;
    }

    static MergeResult hold(MergeResult fresh, RecentDays recent, ProfileSource published, MergeOptions options) {
        if (fresh.profile().total() == 0 && published.read().total() > 0) {
            throw new ProfileException(
                    "nothing to hold " + published.name() + " against: the inputs have no counts",
                    "Collect them again.");
        }
        if (fresh.blend() == null) {
            FailedRuns.requireSound(fresh.profile(), published);
        }
        Holding holding = new Holding(recent, options);
        Observations observations = holding.observations();
        Staleness onto = fresh.onto();
        Background background = new Background(
                observations,
                new LiveCode(holding.programs, recent.from(), observations::isLongAgo)
                        .carried(onto == null ? null : new LiveCode.Onto(onto.build(), onto.trained(), onto.carried())),
                holding::retired,
                options.acceptedDay != null);
        Holder.Result held = Holder.hold(published, fresh.profile(), background, options.tolerance);
        return fresh.held(held.profile(), held.account());
    }

    /** Observes days where there are several, those before a window too, and otherwise the inputs. */
    private Observations observations() {
        List<Observation> all = new ArrayList<>();
        if (recent.days().size() < 2) {
            List<Part> used = recent.used();
            // The scenarios of a fit differ on purpose, so their spread is no noise.
            int groups = used.size() < 2 || !options.target.isEmpty() ? 0 : Math.min(OBSERVATIONS, used.size());
            for (int i = 0; i < groups; i++) {
                List<Part> group = used.subList(i * used.size() / groups, (i + 1) * used.size() / groups);
                all.add(new Observation(recent.from(), true, () -> sum(group)));
            }
            return observations(all, false);
        }
        Map<Program, List<Part>> latest = new LinkedHashMap<>();
        recent.days().forEach((day, own) -> {
            // A program's last files stand in on a day without any, or the library that it shares would seem to leap.
            latest.keySet()
                    .removeIf(program ->
                            program.lastDay().isBefore(day) && program.lastDay().isBefore(recent.from()));
            latest.putAll(Part.byProgram(own, programs));
            List<Part> whole = latest.values().stream().flatMap(List::stream).toList();
            all.add(new Observation(day, !day.isBefore(recent.from()), () -> sum(whole)));
        });
        return observations(all.subList(Math.max(0, all.size() - OBSERVATIONS), all.size()), true);
    }

    private Observations observations(List<Observation> all, boolean daily) {
        return new Observations(all, daily, done -> options.progress.update("holding", done, all.size()));
    }

    private Profile sum(List<Part> group) {
        if (group.size() == 1) {
            return Unreachable.without(group.get(0).source().read());
        }
        // Days are summed on several threads, and a whole merge's warnings would share the parts' listings.
        List<Part> parts = group.stream().map(Part::unscaled).toList();
        HeaderSum header = new HeaderSum();
        ProfileSum sum = new ProfileSum();
        ArmOrder arms = new ArmOrder();
        for (Part part : options.normalize ? Weights.normalize(parts) : parts) {
            Profile run = arms.of(Unreachable.without(part.source().read()));
            header.add(part.name(), run.header(), part.countFactor());
            sum.addInput(run, part.countFactor(), part.sampleFactor(), 0);
        }
        return sum.finish(header.toBuilder().build());
    }

    /** Returns those of some records that no input of the last month lists, if the inputs go back that far. */
    private Set<MethodShape> retired(Set<MethodShape> unlisted) {
        LocalDate cutoff = recent.days().lastKey().minusDays(RETIRED_DAYS);
        if (unlisted.isEmpty()
                || recent.older().stream().allMatch(part -> part.day().isAfter(cutoff))) {
            return Set.of();
        }
        Set<MethodShape> retired = new TreeSet<>(unlisted);
        List<Part> month = recent.older().stream()
                .filter(part -> part.day().isAfter(cutoff))
                .toList();
        new Passes(options.copy().skipBad(true).progress((pass, done, total) -> {}))
                .read(month, (part, profile) -> profile.methods().forEach(method -> retired.remove(method.shape())));
        return retired;
    }
}
