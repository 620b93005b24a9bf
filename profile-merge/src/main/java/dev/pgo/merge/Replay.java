package dev.pgo.merge;

import dev.pgo.diff.ProfileDiff;
import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain;
import dev.pgo.format.support.ProfileException;
import dev.pgo.merge.BlendForecast.Churn;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Makes the profiles that each window would have made day by day, and scores them. A second pass holds the window that
 * the first recommends. It keeps two weeks of days at most.
 */
final class Replay {
    private static final List<Integer> WINDOWS = List.of(1, 2, 3, 5, 7);
    private static final int MAX_DAYS = 30;

    /** One way to update a profile: its latest result, and what each update changed. */
    private static final class Track {
        private final int days;
        private final boolean held;
        private final List<Churn> updates = new ArrayList<>();
        private @Nullable Profile published;

        Track(int days, boolean held) {
            this.days = days;
            this.held = held;
        }

        void update(NavigableMap<LocalDate, MergeInput> recent) {
            Profile today = recent.lastEntry().getValue().source().read();
            MergeOptions options = new MergeOptions().blendDays(days).asOf(recent.lastKey());
            options.holding = held;
            if (held && published != null) {
                options.hold(ProfileSource.of("published", published));
            }
            Profile next;
            try {
                next = !held && days == 1
                        ? today
                        : Merge.run(List.copyOf(recent.values()), options).profile();
            } catch (ProfileException e) {
                // The days were read before, so this one is refused as a failed run, and nothing changes.
                next = Objects.requireNonNullElse(published, today);
            }
            if (published != null) {
                ProfileDiff step = ProfileDiff.of(published, next);
                updates.add(new Churn(
                        changedRecords(published, next),
                        step.flipsThatMatter().size(),
                        step.alignedOverlap(),
                        (!held && days == 1 ? step : ProfileDiff.of(published, today)).alignedOverlap()));
            }
            published = next;
        }
    }

    private Replay() {}

    static Optional<BlendForecast> of(List<ProfileSource> runs, List<ProfileSource> outliers) {
        NavigableMap<LocalDate, List<MergeInput>> days = newestDays(runs);
        if (days.size() < 2) {
            return Optional.empty();
        }
        List<Track> tracks =
                WINDOWS.stream().map(size -> new Track(size, false)).toList();
        List<LocalDate> dates = replay(days, tracks, Collections.max(WINDOWS));
        int updates = dates.size() - 1;
        if (updates < 1) {
            return Optional.empty();
        }
        long span = ChronoUnit.DAYS.between(dates.get(0), dates.get(updates)) + 1;
        List<BlendForecast.Window> windows = tracks.stream()
                .map(track -> means(track.days, track.updates, span >= track.days))
                .toList();
        BlendForecast.Window chosen = Advice.choose(windows);
        Track blended = tracks.get(WINDOWS.indexOf(chosen.days()));
        Track held = new Track(chosen.days(), true);
        replay(days, List.of(held), Holding.OBSERVATIONS);
        List<BlendForecast.Day> churn = new ArrayList<>();
        // A file that is rewritten meanwhile may cost the second pass a day.
        for (int i = 0; i < Math.min(updates, held.updates.size()); i++) {
            churn.add(new BlendForecast.Day(
                    dates.get(i + 1), tracks.get(0).updates.get(i), blended.updates.get(i), held.updates.get(i)));
        }
        Toolchain toolchain = runs.get(0).header().toolchain();
        List<String> excluded =
                newestDays(outliers).tailMap(dates.get(updates).minusDays(chosen.days()), false).values().stream()
                        .flatMap(List::stream)
                        .map(input -> input.source().name())
                        .toList();
        return Optional.of(new BlendForecast(updates, windows, chosen.days(), churn, toolchain, excluded, List.of()));
    }

    static BlendForecast.Window means(int days, List<Churn> updates, boolean filled) {
        return new BlendForecast.Window(
                days,
                Weights.sum(updates, Churn::overlap) / updates.size(),
                Weights.sum(updates, Churn::flips) / updates.size(),
                Weights.sum(updates, Churn::prediction) / updates.size(),
                filled,
                Weights.sum(updates, Churn::records) / updates.size());
    }

    /** Shows the tracks each day that has counts, with so many days in all, and returns the dates. */
    private static List<LocalDate> replay(
            NavigableMap<LocalDate, List<MergeInput>> days, List<Track> tracks, int kept) {
        NavigableMap<LocalDate, MergeInput> recent = new TreeMap<>();
        List<LocalDate> dates = new ArrayList<>();
        days.forEach((date, runs) -> sumOfDay(date, runs).ifPresent(today -> {
            dates.add(date);
            recent.put(date, new MergeInput(ProfileSource.of(date.toString(), today)));
            if (recent.size() > kept) {
                recent.pollFirstEntry();
            }
            tracks.forEach(track -> track.update(recent));
        }));
        return dates;
    }

    /** Counts the methods whose counts differ. One that never ran is the same as one that is not listed. */
    private static int changedRecords(Profile before, Profile after) {
        Set<String> changed = new HashSet<>();
        for (List<Profile> sides : List.of(List.of(before, after), List.of(after, before))) {
            List<MethodProfile> others = sides.get(1).methods();
            for (MethodProfile method : sides.get(0).methods()) {
                Counts counts = method.counts();
                if (counts.total() > 0 || counts.sites().stream().anyMatch(site -> !site.isEmpty())) {
                    int at = Collections.binarySearch(others, method);
                    if (at < 0
                            || !Arrays.equals(
                                    counts.values(), others.get(at).counts().values())
                            || !counts.sites().equals(others.get(at).counts().sites())) {
                        changed.add(method.name());
                    }
                }
            }
        }
        return changed.size();
    }

    private static NavigableMap<LocalDate, List<MergeInput>> newestDays(List<ProfileSource> runs) {
        NavigableMap<LocalDate, List<MergeInput>> days = new TreeMap<>();
        for (ProfileSource run : runs) {
            Dating dating = Dating.of(run.header());
            if (dating != null) {
                days.computeIfAbsent(dating.day(), day -> new ArrayList<>()).add(new MergeInput(run));
            }
        }
        while (days.size() > MAX_DAYS) {
            days.pollFirstEntry();
        }
        return days;
    }

    /** Returns a day's runs summed on its newest code, if they have any counts. */
    private static Optional<Profile> sumOfDay(LocalDate date, List<MergeInput> runs) {
        boolean counted = runs.stream().anyMatch(run -> run.source().read().total() > 0);
        return counted
                ? Optional.of(Merge.run(runs, new MergeOptions().blendDays(1).asOf(date))
                        .profile())
                : Optional.empty();
    }
}
