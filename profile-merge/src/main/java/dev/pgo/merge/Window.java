package dev.pgo.merge;

import dev.pgo.format.internal.plumbing.Times;
import dev.pgo.format.model.Header;
import dev.pgo.format.support.ProfileException;
import dev.pgo.merge.MergeResult.Day;
import dev.pgo.merge.MergeResult.Reason;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;

/**
 * The days of a blend and the inputs that fall on them.
 *
 * @param parts dated and read
 * @param before the older inputs, which are only dated
 */
record Window(LocalDate from, LocalDate to, List<Part> parts, List<Part> before) {
    /** Chooses the inputs. */
    static Window select(List<Part> all, Passes passes, MergeOptions options) {
        passes.begin("dating", all.size());
        NavigableMap<LocalDate, List<Part>> unread = byDay(passes.requireSome(passes.date(all)));
        String span = describe(unread.firstKey(), unread.lastKey());
        List<Part> weighed = new ArrayList<>();
        LocalDate to = options.asOf;
        // A bad input is left out whole: it does not set the window's end either.
        while (to == null) {
            passes.begin("weighing", inside(unread, unread.lastKey(), options).size());
            var newest = unread.pollLastEntry();
            weighed.addAll(passes.read(newest.getValue(), (part, profile) -> {}));
            if (!weighed.isEmpty() || unread.isEmpty()) {
                passes.requireSome(weighed);
                to = newest.getKey();
            }
        }
        LocalDate from = to.minusDays(options.blendDays - 1L);
        List<Part> before = flatten(unread.headMap(from, false));
        leaveOut(before, Reason.BEFORE_WINDOW, passes);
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
        weighed.addAll(passes.read(inside, (part, profile) -> {}));
        if (Weights.sum(passes.requireSome(weighed), Part::total) == 0) {
            throw new ProfileException(
                    "nothing to blend: no input dated " + describe(from, to) + " has any counts",
                    "Collect them again, or change --as-of or --blend-days.");
        }
        return new Window(from, to, weighed, before);
    }

    static NavigableMap<LocalDate, List<Part>> byDay(List<Part> parts) {
        NavigableMap<LocalDate, List<Part>> days = new TreeMap<>();
        for (Part part : parts) {
            days.computeIfAbsent(part.day(), day -> new ArrayList<>()).add(part);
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

    static List<Part> flatten(NavigableMap<LocalDate, List<Part>> days) {
        return days.values().stream().flatMap(List::stream).toList();
    }

    private static void leaveOut(List<Part> parts, Reason reason, Passes passes) {
        for (Part part : parts) {
            passes.leaveOut(part, reason, part.day().toString());
        }
    }
}
