package dev.pgo.merge;

import dev.pgo.diff.ProfileDiff;
import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.Profile;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Makes the blends that each window would have made day by day, and scores them. It holds a week of days at most. */
final class Replay {
    private static final List<Integer> WINDOWS = List.of(1, 2, 3, 5, 7);
    private static final int LONGEST = 7;
    private static final int MAX_DAYS = 30;

    /** One window's latest blend, and its scores so far. */
    private static final class Track {
        private final int days;
        private @Nullable Profile blend;
        private double overlaps;
        private double flips;
        private double predictions;

        Track(int days) {
            this.days = days;
        }

        void update(Profile today, Profile next) {
            if (blend != null) {
                ProfileDiff step = ProfileDiff.of(blend, next);
                overlaps += step.alignedOverlap();
                flips += step.flipsThatMatter().size();
                predictions += (days == 1 ? step : ProfileDiff.of(blend, today)).alignedOverlap();
            }
            blend = next;
        }

        BlendForecast.Window means(int updates, long span) {
            return new BlendForecast.Window(
                    days, overlaps / updates, flips / updates, predictions / updates, span >= days);
        }
    }

    private Replay() {}

    static Optional<BlendForecast> of(List<ProfileSource> runs) {
        NavigableMap<LocalDate, List<MergeInput>> days = newestDays(runs);
        if (days.size() < 2) {
            return Optional.empty();
        }
        List<Track> tracks = WINDOWS.stream().map(Track::new).toList();
        NavigableMap<LocalDate, MergeInput> week = new TreeMap<>();
        List<LocalDate> replayed = new ArrayList<>();
        for (var day : days.entrySet()) {
            Optional<Profile> today = sumOfDay(day.getValue());
            if (today.isEmpty()) {
                continue;
            }
            LocalDate date = day.getKey();
            replayed.add(date);
            week.put(date, new MergeInput(ProfileSource.of(date.toString(), today.get())));
            week.headMap(date.minusDays(LONGEST), true).clear();
            for (Track track : tracks) {
                List<MergeInput> inside = List.copyOf(
                        week.tailMap(date.minusDays(track.days), false).values());
                track.update(today.get(), inside.size() == 1 ? today.get() : blend(inside, track.days));
            }
        }
        int updates = replayed.size() - 1;
        if (updates < 1) {
            return Optional.empty();
        }
        long span = ChronoUnit.DAYS.between(replayed.get(0), replayed.get(updates)) + 1;
        return Optional.of(Advice.of(
                updates,
                tracks.stream().map(track -> track.means(updates, span)).toList()));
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
    private static Optional<Profile> sumOfDay(List<MergeInput> runs) {
        boolean counted = runs.stream().anyMatch(run -> run.source().read().total() > 0);
        return counted ? Optional.of(blend(runs, 1)) : Optional.empty();
    }

    private static Profile blend(List<MergeInput> inputs, int days) {
        return Merge.run(inputs, new MergeOptions().blendDays(days)).profile();
    }
}
