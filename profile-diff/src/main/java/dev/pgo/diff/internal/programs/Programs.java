package dev.pgo.diff.internal.programs;

import dev.pgo.diff.internal.programs.Program.Day;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * Sorts runs into programs.
 *
 * <p>Runs of one day are of different programs if they list different code or, on the JVM, launch another main class.
 * From day to day, each is the next build of the program that it is most like, one to one. Where that is unclear it is a
 * new program, since a record that nothing matches does a compiler no harm, and a missing one does.
 */
public final class Programs {
    private record Match(Program program, Day day, double likeness) {}

    private final List<Program> all = new ArrayList<>();
    private final Map<Run, Program> byRun = new HashMap<>();
    private final Map<Object, Program> byIdentity = new HashMap<>();

    private Programs() {}

    /** Sorts runs whose listings come from one {@link Listings}. Of two with one time, the later is taken for the newer. */
    public static Programs of(List<Run> runs) {
        NavigableMap<LocalDate, Map<Object, Set<Run>>> days = new TreeMap<>();
        for (Run run : runs) {
            days.computeIfAbsent(run.day(), day -> new LinkedHashMap<>())
                    .computeIfAbsent(identity(run.listing()), identity -> new LinkedHashSet<>())
                    .add(run);
        }
        Programs programs = new Programs();
        days.forEach((date, groups) -> programs.add(groups.values().stream()
                .map(own -> new Day(
                        date,
                        List.copyOf(own),
                        Listing.union(own.stream().map(Run::listing).distinct().toList())))
                .toList()));
        programs.joinRollouts();
        programs.all.forEach(program ->
                program.days.forEach(day -> day.runs().forEach(run -> programs.byRun.put(run, program))));
        return programs;
    }

    /** Returns the program of one of the runs. */
    public Program of(Run run) {
        return Objects.requireNonNull(byRun.get(run));
    }

    List<Program> all() {
        return all;
    }

    private static Object identity(Listing listing) {
        return listing.dictionary.toolchain().listsAllCode() ? listing : listing.launched;
    }

    private void add(List<Day> today) {
        Set<Program> free = new LinkedHashSet<>(all);
        List<Day> left = new ArrayList<>();
        for (Day day : today) {
            Program known = byIdentity.get(identity(day.listing()));
            if (known != null && free.remove(known)) {
                known.days.add(day);
            } else {
                left.add(day);
            }
        }
        List<Match> matches = new ArrayList<>();
        for (Day day : left) {
            for (Program program : free) {
                matches.add(new Match(program, day, program.last().listing().likeness(day.listing())));
            }
        }
        matches.removeIf(match -> match.likeness == 0);
        matches.sort(Comparator.comparingDouble(Match::likeness).reversed());
        while (!matches.isEmpty()) {
            Match best = matches.remove(0);
            Predicate<Match> rival = other -> other.program.equals(best.program) || other.day.equals(best.day);
            if (matches.stream().filter(rival).noneMatch(other -> other.likeness == best.likeness)) {
                append(best.program, best.day);
                left.remove(best.day);
            }
            matches.removeIf(rival);
        }
        for (Day day : left) {
            all.add(new Program());
            append(all.get(all.size() - 1), day);
        }
    }

    private void append(Program program, Day day) {
        program.days.add(day);
        byIdentity.put(identity(day.listing()), program);
    }

    /** On the day of a roll-out two builds run side by side. It shows later, when only the new one goes on. */
    private void joinRollouts() {
        for (Program next : List.copyOf(all)) {
            LocalDate day = next.first().date();
            List<Program> ended = all.stream()
                    .filter(old -> old.first().date().isBefore(day)
                            && old.last().date().equals(day)
                            && next.last().date().isAfter(day)
                            && old.last().listing().likeness(next.first().listing()) > 0
                            && old.last().listing().isOnlyEditedIn(next.first().listing()))
                    .toList();
            if (ended.size() == 1) {
                next.days.addAll(0, ended.get(0).days);
                all.remove(ended.get(0));
            }
        }
    }
}
