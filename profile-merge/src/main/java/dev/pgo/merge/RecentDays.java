package dev.pgo.merge;

import dev.pgo.diff.internal.programs.Programs;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/**
 * The days that a merge looked at: those that it is made of, and some before them, which show what is usual.
 *
 * @param days their inputs, read and weighed; a day is never empty
 * @param from the first day that the merge is made of
 * @param older the inputs before all these days, of which only the dates were read
 */
record RecentDays(NavigableMap<LocalDate, List<Part>> days, LocalDate from, List<Part> older) {
    /** Returns the days of a sum. Unless all inputs are dated, they are taken as of one day. */
    static RecentDays ofSum(List<Part> parts) {
        boolean dated = parts.stream().allMatch(part -> part.when() != null);
        NavigableMap<LocalDate, List<Part>> days =
                Window.byDay(dated ? parts : parts.stream().map(Part::undated).toList());
        return new RecentDays(days, days.firstKey(), List.of());
    }

    /**
     * Reads some days before a window. A hold needs them all. Without one the first and the last will do, unless some day
     * then looks small beside another. They are not merged, so an input that is damaged or of another toolchain is passed over.
     */
    static RecentDays around(Window window, boolean held, Passes passes) {
        int count = held ? Holding.OBSERVATIONS : FailedRuns.USUAL_DAYS;
        NavigableMap<LocalDate, List<Part>> days = Window.byDay(window.parts());
        NavigableMap<LocalDate, List<Part>> older = Window.byDay(window.before());
        NavigableMap<LocalDate, List<Part>> wanted = new TreeMap<>();
        while (days.size() + wanted.size() < count && !older.isEmpty()) {
            wanted.put(older.lastKey(), older.pollLastEntry().getValue());
        }
        if (!held && wanted.size() > 2) {
            List<Part> ends = new ArrayList<>(wanted.pollFirstEntry().getValue());
            ends.addAll(wanted.pollLastEntry().getValue());
            read(ends, days, passes);
            if (FailedRuns.areAlikeInSize(days.values())) {
                wanted.clear();
            }
        }
        read(Window.flatten(wanted), days, passes);
        return new RecentDays(days, window.from(), Window.flatten(older));
    }

    private static void read(List<Part> parts, Map<LocalDate, List<Part>> into, Passes passes) {
        if (!parts.isEmpty()) {
            passes.begin("looking back", parts.size());
            into.putAll(Window.byDay(passes.readIfSound(parts)));
        }
    }

    List<Part> all() {
        return Window.flatten(days);
    }

    /** Returns the inputs that the merge is made of. */
    List<Part> used() {
        return Window.flatten(days.tailMap(from, true));
    }

    List<Part> earlier() {
        return Window.flatten(days.headMap(from, false));
    }

    Programs programs() {
        return Programs.of(all().stream().map(Part::run).toList());
    }

    RecentDays without(Collection<Part> parts) {
        Set<Part> gone = Set.copyOf(parts);
        return new RecentDays(
                Window.byDay(all().stream().filter(part -> !gone.contains(part)).toList()), from, older);
    }
}
