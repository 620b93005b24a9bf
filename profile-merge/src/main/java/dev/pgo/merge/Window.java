package dev.pgo.merge;

import dev.pgo.format.model.Header;
import dev.pgo.format.model.Profile;
import dev.pgo.format.support.ProfileException;
import dev.pgo.format.support.Times;
import dev.pgo.merge.MergeResult.Day;
import dev.pgo.merge.MergeResult.Reason;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BiConsumer;

/**
 * The days of a blend and the inputs that fall on them.
 *
 * @param parts dated and weighed; each of their days has counts
 */
record Window(LocalDate from, LocalDate to, List<Part> parts) {
    /**
     * Chooses the inputs. Of those outside the window only the header is read.
     *
     * @param visitor sees each profile inside the window, newest first
     */
    static Window select(List<Part> all, Passes passes, MergeOptions options, BiConsumer<Part, Profile> visitor) {
        passes.begin("dating", all.size());
        NavigableMap<LocalDate, List<Part>> unread = byDay(passes.requireSome(passes.date(all)));
        String span = describe(unread.firstKey(), unread.lastKey());
        List<Part> weighed = new ArrayList<>();
        LocalDate to = options.asOf;
        // A bad input is left out whole: it does not set the window's end either.
        while (to == null) {
            passes.begin("weighing", inside(unread, unread.lastKey(), options).size());
            var newest = unread.pollLastEntry();
            weighed.addAll(passes.read(newestFirst(newest.getValue()), visitor));
            if (!weighed.isEmpty() || unread.isEmpty()) {
                passes.requireSome(weighed);
                to = newest.getKey();
            }
        }
        LocalDate from = to.minusDays(options.blendDays - 1L);
        leaveOut(flatten(unread.headMap(from, false)), Reason.BEFORE_WINDOW, passes);
        leaveOut(flatten(unread.tailMap(to, false)), Reason.AFTER_WINDOW, passes);
        List<Part> inside = inside(unread, to, options);
        if (weighed.isEmpty()) {
            if (inside.isEmpty()) {
                throw new ProfileException(
                        "nothing to blend: the window is " + describe(from, to) + ", and the inputs are dated " + span,
                        "Change --as-of or --blend-days.");
            }
            passes.begin("weighing", inside.size());
        }
        weighed.addAll(passes.read(newestFirst(inside), visitor));
        return new Window(from, to, withCounts(passes.requireSome(weighed), describe(from, to), passes));
    }

    private static List<Part> withCounts(List<Part> weighed, String window, Passes passes) {
        List<Part> parts = new ArrayList<>();
        for (List<Part> day : byDay(weighed).values()) {
            if (day.stream().anyMatch(part -> part.total() > 0)) {
                parts.addAll(day);
            } else {
                leaveOut(day, Reason.NO_COUNTS, passes);
            }
        }
        if (parts.isEmpty()) {
            throw new ProfileException(
                    "nothing to blend: no input dated " + window + " has any counts",
                    "Collect them again, or change --as-of or --blend-days.");
        }
        return parts;
    }

    static NavigableMap<LocalDate, List<Part>> byDay(List<Part> parts) {
        NavigableMap<LocalDate, List<Part>> days = new TreeMap<>();
        for (Part part : parts) {
            days.computeIfAbsent(part.dating().day(), day -> new ArrayList<>()).add(part);
        }
        return days;
    }

    /** Groups the inputs that a blend's header records. */
    static List<Day> days(List<Header.Input> inputs, Map<LocalDate, Double> uncarried) {
        NavigableMap<LocalDate, List<Header.Input>> byDay = new TreeMap<>();
        for (Header.Input input : inputs) {
            byDay.computeIfAbsent(Times.day(Objects.requireNonNull(input.time())), day -> new ArrayList<>())
                    .add(input);
        }
        List<Day> days = new ArrayList<>();
        byDay.forEach((day, own) ->
                days.add(new Day(day, Weights.sum(own, Header.Input::share), own, uncarried.getOrDefault(day, 0.0))));
        return days;
    }

    static String describe(LocalDate from, LocalDate to) {
        return from.equals(to) ? to.toString() : from + " to " + to;
    }

    private static List<Part> inside(NavigableMap<LocalDate, List<Part>> days, LocalDate to, MergeOptions options) {
        return flatten(days.subMap(to.minusDays(options.blendDays), false, to, true));
    }

    /** Of two inputs with one time, the one whose name sorts later is taken for the newer. */
    private static List<Part> newestFirst(List<Part> parts) {
        Comparator<Part> byTime = Comparator.comparing(part -> part.dating().time());
        return parts.stream()
                .sorted(byTime.thenComparing(Comparator.naturalOrder()).reversed())
                .toList();
    }

    private static List<Part> flatten(NavigableMap<LocalDate, List<Part>> days) {
        return days.values().stream().flatMap(List::stream).toList();
    }

    private static void leaveOut(List<Part> parts, Reason reason, Passes passes) {
        for (Part part : parts) {
            passes.leaveOut(part, reason, part.dating().day().toString());
        }
    }
}
