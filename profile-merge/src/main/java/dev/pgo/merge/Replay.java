package dev.pgo.merge;

import dev.pgo.diff.ProfileDiff;
import dev.pgo.format.ProfileSource;
import dev.pgo.format.internal.plumbing.ReadAhead;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain;
import dev.pgo.format.support.ProfileException;
import dev.pgo.merge.BlendForecast.Churn;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Makes the profiles that each window would have made day by day, and scores them. A second pass holds the window that
 * the first recommends.
 */
final class Replay {
    private static final List<Integer> WINDOWS = List.of(1, 2, 3, 5, 7);
    private static final int MAX_DAYS = 30;

    /** A replay is some hundreds of merges and comparisons, which for all of a browser would take many minutes. */
    private static final int MAX_METHODS = 10_000;

    /** One way to update a profile: its latest result, and what each update changed. */
    private static final class Track {
        private final int days;
        private final boolean held;
        private final List<Churn> updates = new ArrayList<>();
        private @Nullable Profile published;

        Track(NavigableMap<LocalDate, MergeInput> all, int days, boolean held) {
            this.days = days;
            this.held = held;
            all.keySet().forEach(date -> update(all.headMap(date, true)));
        }

        private void update(NavigableMap<LocalDate, MergeInput> recent) {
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
                        step.details().recordsThatDiffer(),
                        step.flipsThatMatter().size(),
                        step.alignedOverlap(),
                        (!held && days == 1 ? step : ProfileDiff.of(published, today)).alignedOverlap()));
            }
            published = next;
        }
    }

    private Replay() {}

    static Optional<BlendForecast> of(List<ProfileSource> runs, List<ProfileSource> outliers) {
        NavigableMap<LocalDate, List<ProfileSource>> byDay = newestDays(runs);
        if (byDay.size() < 2) {
            return Optional.empty();
        }
        // A week has every job's methods.
        List<ProfileSource> week = byDay.descendingMap().values().stream()
                .limit(Collections.max(WINDOWS))
                .flatMap(List::stream)
                .toList();
        HottestMethods followed = new HottestMethods(week, MAX_METHODS);
        NavigableMap<LocalDate, MergeInput> days = new TreeMap<>();
        try (var ahead = new ReadAhead<>(List.copyOf(byDay.entrySet()), 2, day -> sum(day, followed))) {
            for (LocalDate date : byDay.keySet()) {
                ahead.next().ifPresent(sum -> days.put(date, new MergeInput(ProfileSource.of(date.toString(), sum))));
            }
        }
        List<LocalDate> dates = List.copyOf(days.keySet());
        int updates = dates.size() - 1;
        if (updates < 1) {
            return Optional.empty();
        }
        List<Track> tracks = WINDOWS.parallelStream()
                .map(size -> new Track(days, size, false))
                .toList();
        long span = ChronoUnit.DAYS.between(dates.get(0), dates.get(updates)) + 1;
        List<BlendForecast.Window> windows = tracks.stream()
                .map(track -> means(track.days, track.updates, span >= track.days))
                .toList();
        BlendForecast.Window chosen = Advice.choose(windows);
        Track blended = tracks.get(WINDOWS.indexOf(chosen.days()));
        Track held = new Track(days, chosen.days(), true);
        List<BlendForecast.Day> churn = new ArrayList<>();
        for (int i = 0; i < updates; i++) {
            churn.add(new BlendForecast.Day(
                    dates.get(i + 1), tracks.get(0).updates.get(i), blended.updates.get(i), held.updates.get(i)));
        }
        Toolchain toolchain = runs.get(0).datedHeader().toolchain();
        List<String> excluded =
                newestDays(outliers).tailMap(dates.get(updates).minusDays(chosen.days()), false).values().stream()
                        .flatMap(List::stream)
                        .map(ProfileSource::name)
                        .toList();
        return Optional.of(new BlendForecast(
                updates, windows, chosen.days(), churn, followed.cut(), toolchain, excluded, List.of()));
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

    private static NavigableMap<LocalDate, List<ProfileSource>> newestDays(List<ProfileSource> runs) {
        NavigableMap<LocalDate, List<ProfileSource>> days = new TreeMap<>();
        for (ProfileSource run : runs) {
            Dating dating = Dating.of(run.datedHeader());
            if (dating != null) {
                days.computeIfAbsent(dating.day(), day -> new ArrayList<>()).add(run);
            }
        }
        while (days.size() > MAX_DAYS) {
            days.pollFirstEntry();
        }
        return days;
    }

    /** Returns a day's runs summed on its newest code, if they have any counts. */
    private static Optional<Profile> sum(Map.Entry<LocalDate, List<ProfileSource>> day, HottestMethods followed) {
        List<MergeInput> runs =
                day.getValue().stream().map(followed::of).map(MergeInput::new).toList();
        boolean counted = runs.stream().anyMatch(run -> run.source().read().total() > 0);
        return counted
                ? Optional.of(Merge.run(runs, new MergeOptions().blendDays(1).asOf(day.getKey()))
                        .profile())
                : Optional.empty();
    }
}
