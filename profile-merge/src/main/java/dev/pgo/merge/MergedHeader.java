package dev.pgo.merge;

import dev.pgo.diff.ProfileDiff;
import dev.pgo.format.ProfileWriter;
import dev.pgo.format.model.Header;
import dev.pgo.merge.internal.sum.ProfileSum;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Folds the inputs' headers into one. The command and the labels are those that all inputs
 * agree on; times, phases and notes are unions.
 */
final class MergedHeader {
    private String firstName = "";
    private @Nullable Header first;
    private @Nullable Instant start;
    private @Nullable Instant end;
    private long runs;
    private boolean sameCommand = true;
    private int withMemory;
    private final Map<String, String> labels = new HashMap<>();
    private final Set<String> notes = new TreeSet<>();
    // Each phase's latest position in any input: sorting by it keeps the order of runs that have some phases more.
    private final Map<String, Integer> phasePositions = new TreeMap<>();
    private final Set<String> begun = new HashSet<>();
    private boolean phased;
    private final Map<String, Map<String, Instant>> mergedBefore = new TreeMap<>();

    void add(String name, Header header) {
        if (first == null) {
            first = header;
            firstName = name;
            labels.putAll(header.labels());
        }
        ProfileDiff.requireComparable(firstName, first, name, header);
        sameCommand &= first.command().equals(header.command());
        labels.entrySet().retainAll(header.labels().entrySet());
        notes.addAll(header.notes());
        runs = runs + header.runs() < 0 ? Long.MAX_VALUE : runs + header.runs();
        withMemory += header.memory() ? 1 : 0;
        Instant from = header.start();
        Instant to = header.end();
        if (from != null && to != null) {
            start = start == null || from.isBefore(start) ? from : start;
            end = end == null || to.isAfter(end) ? to : end;
        }
        addPhases(header.phases());
        for (Header.Input input : header.inputs()) {
            if (input.time() != null) {
                mergedBefore.computeIfAbsent(name, key -> new HashMap<>()).put(input.name(), input.time());
            }
        }
    }

    /** Returns the header of the parts that were added, which must be at least one. */
    Header build(List<Part> parts, String recipe) {
        if (first == null) {
            throw new IllegalStateException("no header was added");
        }
        double total = Weights.sum(parts, Part::scaledTotal);
        List<Header.Input> inputs = new ArrayList<>();
        for (Part part : parts) {
            Instant time = part.when() == null ? null : part.dating().time();
            double share = total > 0 ? part.scaledTotal() / total : 0;
            inputs.add(new Header.Input(part.name(), part.countFactor(), share, time, part.runs()));
        }
        return Header.builder(first.toolchain())
                .dialect(first.dialect())
                .producer(ProfileWriter.PRODUCER)
                .time(start, end)
                .runs(runs)
                .command(sameCommand ? first.command() : List.of())
                .labels(labels)
                .phases(phased ? phases() : List.of())
                .inputs(inputs)
                .recipe(recipe)
                .notes(List.copyOf(notes))
                .memory(withMemory > 0)
                .build();
    }

    /** Returns how many inputs measured memory. */
    int withMemory() {
        return withMemory;
    }

    /** Returns, for each input that is itself a merge, the times of what it was made of by name. */
    Map<String, Map<String, Instant>> mergedBefore() {
        return mergedBefore;
    }

    private void addPhases(List<Header.Phase> phases) {
        phased |= !phases.isEmpty();
        List<Header.Phase> own = phases.isEmpty() ? List.of(new Header.Phase(ProfileSum.UNPHASED, true)) : phases;
        for (int i = 0; i < own.size(); i++) {
            String name = own.get(i).name();
            int position = name.equals(ProfileSum.UNPHASED) ? Integer.MAX_VALUE : i;
            phasePositions.put(name, Math.max(position, phasePositions.getOrDefault(name, 0)));
            if (own.get(i).began()) {
                begun.add(name);
            }
        }
    }

    private List<Header.Phase> phases() {
        return phasePositions.entrySet().stream()
                .sorted(Comparator.comparingInt(Map.Entry::getValue))
                .map(phase -> new Header.Phase(phase.getKey(), begun.contains(phase.getKey())))
                .toList();
    }
}
