package dev.pgo.format.internal.sum;

import dev.pgo.format.model.Facts;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.Toolchain;
import dev.pgo.format.model.Toolchain.Trait;
import dev.pgo.format.support.ProfileException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A running sum of headers. The producer, the command and the labels are those that all inputs agree on; times, phases,
 * notes and facts are unions. The order of the inputs does not show.
 */
public final class HeaderSum {
    private record Fact(long time, String value) {
        Fact orNewer(Fact other) {
            return (time != other.time ? time > other.time : value.compareTo(other.value) >= 0) ? this : other;
        }

        Fact orNewerIfClear(Fact other) {
            return time == other.time && !value.equals(other.value) ? new Fact(time, Facts.UNDECIDED) : orNewer(other);
        }
    }

    private String firstName = "";
    private @Nullable Header first;
    private String dialect = "";
    private @Nullable Instant start;
    private @Nullable Instant end;
    private int inputs;
    private long runs;
    private double runsWorth;
    private long samples;
    private boolean sameCommand = true;
    private boolean sameProducer = true;
    private int withMemory;
    private int withJdk;
    private int withPhases;
    private final Map<String, String> labels = new HashMap<>();
    private final Set<String> notes = new TreeSet<>();
    private final Map<String, Map<String, Fact>> facts = new HashMap<>();

    // Each phase's latest position in any input: sorting by it keeps the order of runs that have some phases more.
    private final Map<String, Integer> phasePositions = new TreeMap<>();
    private final Map<String, Integer> begun = new HashMap<>();

    /** Starts a sum of no headers. */
    public HeaderSum() {}

    /**
     * Refuses two profiles whose counters mean different things. LLVM's context-sensitive records have schemas of their
     * own, so a profile that has some goes with one that has none. A .NET profile without counters has no dialect,
     * and goes with any.
     *
     * @throws ProfileException which names both
     */
    public static void requireComparable(String nameA, Header a, String nameB, Header b) {
        requireStartLines(nameA, a, b.toolchain());
        requireStartLines(nameB, b, a.toolchain());
        if (!areComparable(a, b)) {
            throw new ProfileException(
                    nameA + " comes from the toolchain " + toolchain(a) + " and " + nameB + " from " + toolchain(b)
                            + ", whose counters mean different things",
                    a.toolchain().equals(b.toolchain())
                            ? "Collect both in the same way."
                            : "Use profiles of one toolchain.");
        }
        boolean numbered = !a.facts().table(Facts.NUMBERED).isEmpty();
        if (numbered == b.facts().table(Facts.NUMBERED).isEmpty()) {
            throw new ProfileException(
                    (numbered ? nameB : nameA) + " knows its methods by name, and " + (numbered ? nameA : nameB)
                            + " only by number",
                    "Add --code with a build of the program, which gives names to both.");
        }
    }

    /** Returns whether {@link #requireComparable} takes two headers. */
    public static boolean areComparable(Header a, Header b) {
        boolean open = a.toolchain().has(Trait.OPTIONAL_DIALECT)
                && (a.dialect().isEmpty() || b.dialect().isEmpty());
        return a.toolchain().equals(b.toolchain())
                && (open || a.dialect().replace("csir", "ir").equals(b.dialect().replace("csir", "ir")));
    }

    /**
     * Refuses a profile that would be of the wanted toolchain if it had its functions' first lines.
     *
     * @throws ProfileException which names it
     */
    public static void requireStartLines(String name, Header header, Toolchain wanted) {
        if (wanted.has(Trait.NEEDS_START_LINES)
                && !header.facts().table(Facts.NO_START_LINES).isEmpty()) {
            throw new ProfileException(
                    name + ": the profile's functions have no start_line, which Go's compiler needs to find a call",
                    "Collect it with Go 1.20 or later, and export it with a tool that keeps Function.start_line.");
        }
    }

    /**
     * Adds the header of an input whose counts are taken by the given factor.
     *
     * @throws ProfileException if it is of another toolchain than the first
     */
    public void add(String name, Header header, double factor) {
        if (first == null) {
            first = header;
            firstName = name;
            labels.putAll(header.labels());
        }
        requireComparable(firstName, first, name, header);
        if (header.dialect().length() > dialect.length()) {
            dialect = header.dialect();
            firstName = name;
            first = first.toBuilder().dialect(dialect).build();
        }
        sameCommand &= first.command().equals(header.command());
        sameProducer &= first.producer().equals(header.producer());
        labels.entrySet().retainAll(header.labels().entrySet());
        notes.addAll(header.notes());
        inputs++;
        runs = saturated(runs + header.runs());
        runsWorth += factor * header.runsWorth();
        samples = saturated(samples + header.samples());
        withMemory += header.memory() ? 1 : 0;
        withJdk += header.jdk() ? 1 : 0;
        Instant from = header.start();
        Instant to = header.end();
        if (from != null && to != null) {
            start = start == null || from.isBefore(start) ? from : start;
            end = end == null || to.isAfter(end) ? to : end;
        }
        addPhases(header.phases());
        addFacts(header.facts(), to == null ? Long.MIN_VALUE : to.toEpochMilli());
    }

    /**
     * Returns the sum so far, which must be of at least one header, with no inputs and no recipe. It claims work in the
     * JDK only if every input counted that.
     */
    public Header.Builder toBuilder() {
        Header any = Objects.requireNonNull(first, "no header was added");
        Map<String, Map<String, String>> tables = new HashMap<>();
        facts.forEach((name, table) -> {
            Map<String, String> values = new HashMap<>();
            table.forEach((key, fact) -> values.put(key, fact.value));
            tables.put(name, values);
        });
        return Header.builder(any.toolchain())
                .dialect(dialect)
                .producer(sameProducer ? any.producer() : "")
                .time(start, end)
                .runs(runs)
                .scaledRuns(runsWorth == (double) runs ? 0 : runsWorth)
                .samples(samples)
                .command(sameCommand ? any.command() : List.of())
                .labels(labels)
                .phases(phases())
                .notes(List.copyOf(notes))
                .memory(withMemory > 0)
                .jdk(withJdk == inputs)
                .facts(new Facts(tables));
    }

    /** Returns the inputs' notes, and one on each thing that only some of them measured. */
    List<String> notesWithGaps() {
        List<String> all = new ArrayList<>(notes);
        noteIfSome(all, "Phases were recorded", withPhases);
        for (Header.Phase phase : phases()) {
            if (!phase.name().equals(ProfileSum.UNPHASED)) {
                noteIfSome(all, "Phase '" + phase.name() + "' began", begun.getOrDefault(phase.name(), 0));
            }
        }
        noteIfSome(all, "Memory was measured", withMemory);
        noteIfSome(all, "Work in the JDK was counted", withJdk);
        return all;
    }

    private void noteIfSome(List<String> all, String fact, int count) {
        if (count > 0 && count < inputs) {
            all.add(fact + " in only " + count + " of the " + inputs + " profiles.");
        }
    }

    private void addFacts(Facts added, long time) {
        added.tables().forEach((name, table) -> {
            Map<String, Fact> known = facts.computeIfAbsent(name, key -> new HashMap<>());
            BinaryOperator<Fact> choice = name.equals(Facts.CHECKED) ? Fact::orNewerIfClear : Fact::orNewer;
            table.forEach((key, value) -> known.merge(key, new Fact(time, value), choice));
        });
    }

    private void addPhases(List<Header.Phase> phases) {
        withPhases += phases.isEmpty() ? 0 : 1;
        List<Header.Phase> own = phases.isEmpty() ? List.of(new Header.Phase(ProfileSum.UNPHASED, true)) : phases;
        for (int i = 0; i < own.size(); i++) {
            String name = own.get(i).name();
            int position = name.equals(ProfileSum.UNPHASED) ? Integer.MAX_VALUE : i;
            phasePositions.put(name, Math.max(position, phasePositions.getOrDefault(name, 0)));
            if (own.get(i).began()) {
                begun.put(name, begun.getOrDefault(name, 0) + 1);
            }
        }
    }

    private List<Header.Phase> phases() {
        if (withPhases == 0) {
            return List.of();
        }
        return phasePositions.entrySet().stream()
                .sorted(Comparator.comparingInt(Map.Entry::getValue))
                .map(phase -> new Header.Phase(phase.getKey(), begun.containsKey(phase.getKey())))
                .toList();
    }

    private static long saturated(long sum) {
        return sum < 0 ? Long.MAX_VALUE : sum;
    }

    private static String toolchain(Header header) {
        return header.toolchain() + (header.dialect().isEmpty() ? "" : " (" + header.dialect() + ")");
    }
}
