package dev.pgo.merge;

import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.Profile;
import dev.pgo.format.sum.HeaderSum;
import dev.pgo.format.support.ProfileException;
import dev.pgo.format.support.Times;
import dev.pgo.merge.MergeResult.LeftOut;
import dev.pgo.merge.MergeResult.Reason;
import dev.pgo.merge.internal.hold.Holder;
import dev.pgo.merge.internal.hold.Observations;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;

/** Follows a merge with a hold, and chooses the inputs whose spread is taken for the noise. */
final class Holding {
    /** The most days, or groups of inputs, that the noise is measured on. */
    static final int OBSERVATIONS = 14;

    /** The most inputs that are read of a day before the window. */
    private static final int INPUTS_OF_A_PAST_DAY = 32;

    private Holding() {}

    static MergeResult hold(MergeResult fresh, List<Part> parts, ProfileSource source, MergeOptions options) {
        Profile published = source.read();
        Header header = fresh.profile().header();
        HeaderSum.requireComparable(
                source.name(), published.header(), header.inputs().get(0).name(), header);
        if (fresh.profile().total() == 0 && published.total() > 0) {
            throw new ProfileException(
                    "nothing to hold " + source.name() + " against: the inputs have no counts", "Collect them again.");
        }
        Holder.Result held = Holder.hold(
                source.name(), published, fresh.profile(), observations(fresh, parts, options), options.tolerance);
        return fresh.held(held.profile(), held.account());
    }

    /** Observes days where there are several, those before a window too, and otherwise the inputs. */
    private static Observations observations(MergeResult fresh, List<Part> parts, MergeOptions options) {
        Map<String, Optional<Instant>> times = new HashMap<>();
        fresh.profile().header().inputs().forEach(input -> times.put(input.name(), Optional.ofNullable(input.time())));
        Map<String, LocalDate> earlier = new HashMap<>();
        for (LeftOut input : fresh.leftOut()) {
            if (input.reason() == Reason.BEFORE_WINDOW) {
                earlier.put(input.name(), LocalDate.parse(input.detail()));
            }
        }
        List<Part> used =
                parts.stream().filter(part -> times.containsKey(part.name())).toList();
        NavigableMap<LocalDate, List<Part>> days = new TreeMap<>();
        if (times.values().stream().allMatch(Optional::isPresent)) {
            for (Part part : parts) {
                times.getOrDefault(part.name(), Optional.empty())
                        .map(Times::day)
                        .or(() -> Optional.ofNullable(earlier.get(part.name())))
                        .ifPresent(day -> days.computeIfAbsent(day, key -> new ArrayList<>())
                                .add(part));
            }
        }
        List<Supplier<Optional<Profile>>> profiles = new ArrayList<>();
        if (days.size() < 2) {
            int groups = used.size() < 2 ? 0 : Math.min(OBSERVATIONS, used.size());
            for (int i = 0; i < groups; i++) {
                List<Part> group = used.subList(i * used.size() / groups, (i + 1) * used.size() / groups);
                profiles.add(() -> sum(group, options));
            }
            return new Observations(profiles, groups, false);
        }
        while (days.size() > OBSERVATIONS) {
            days.pollFirstEntry();
        }
        int inFresh = 0;
        for (List<Part> day : days.values()) {
            if (times.containsKey(day.get(0).name())) {
                inFresh++;
                profiles.add(() -> sum(day, options));
            } else {
                profiles.add(() -> past(day, fresh.profile().header(), options));
            }
        }
        return new Observations(profiles, inFresh, true);
    }

    /** The merge did not need these inputs, so one that is damaged or foreign only costs the noise a day. */
    private static Optional<Profile> past(List<Part> day, Header header, MergeOptions options) {
        int count = Math.min(INPUTS_OF_A_PAST_DAY, day.size());
        List<Part> sample = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            sample.add(day.get(i * day.size() / count));
        }
        try {
            return sum(sample, options).filter(sum -> sum.header().toolchain().equals(header.toolchain()));
        } catch (ProfileException e) {
            return Optional.empty();
        }
    }

    private static Optional<Profile> sum(List<Part> group, MergeOptions options) {
        Profile sum = group.size() == 1
                ? group.get(0).source().read()
                : Merge.weightedSum(
                                group,
                                new MergeOptions().normalize(options.normalize).threads(options.threads))
                        .profile();
        return sum.total() > 0 ? Optional.of(sum) : Optional.empty();
    }
}
