package dev.pgo.diff.internal.programs;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** An executable, a library or a JVM's main class, followed from day to day. */
public final class Program {
    /** Its runs of one day, and all that they list. */
    record Day(LocalDate date, List<Run> runs, Listing listing) {}

    /** Oldest first. A day on which it was rebuilt may stand twice. */
    final List<Day> days = new ArrayList<>();

    Program() {}

    Day first() {
        return days.get(0);
    }

    Day last() {
        return days.get(days.size() - 1);
    }

    /** Returns the newest day on which it has a run. */
    public LocalDate lastDay() {
        return last().date;
    }

    /** Returns whether its newest day lacks a method that it would list if that still existed. */
    public boolean lacks(String method) {
        return last().listing.rulesOut(method);
    }

    /**
     * Numbers the builds behind some of its runs, from 0. The lowest build that has a method has its newest version, so
     * counts are carried from higher numbers to lower ones.
     */
    public Map<Run, Integer> builds(Set<Run> chosen) {
        Map<Run, Integer> numbers = new HashMap<>();
        List<Listing> builds = new ArrayList<>();
        for (int i = days.size() - 1; i >= 0; i--) {
            List<Run> runs = new ArrayList<>(days.get(i).runs);
            runs.sort(Comparator.comparing(Run::time));
            Collections.reverse(runs);
            runs.stream().filter(chosen::contains).forEach(run -> numbers.put(run, assign(run.listing(), builds)));
        }
        return numbers;
    }

    private static int assign(Listing listing, List<Listing> builds) {
        int same = builds.indexOf(listing);
        boolean whole = listing.dictionary.toolchain().listsAllCode();
        for (int i = 0; same < 0 && !whole && i < builds.size(); i++) {
            if (fits(listing, builds.subList(i, builds.size()))) {
                Listing wider = Listing.union(List.of(builds.get(i), listing));
                wider.versions();
                builds.set(i, wider);
                return i;
            }
        }
        if (same < 0) {
            builds.add(listing);
        }
        return same < 0 ? builds.size() - 1 : same;
    }

    /** A unit that the first build lacks must also agree with the next build that has it, whose version is the newer. */
    private static boolean fits(Listing listing, List<Listing> builds) {
        BitSet open = (BitSet) listing.units().clone();
        for (int i = 0; i < builds.size() && !open.isEmpty(); i++) {
            if (!listing.agreesWith(builds.get(i), open)) {
                return false;
            }
            open.andNot(builds.get(i).units());
        }
        return true;
    }
}
