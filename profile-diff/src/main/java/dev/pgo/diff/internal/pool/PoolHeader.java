package dev.pgo.diff.internal.pool;

import dev.pgo.diff.ProfileDiff;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.Unsigned;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The header of a sum: the span of the runs, and what they have in common. */
final class PoolHeader {
    /** Stands for the single layer of a run without phases. */
    private static final Header.Phase WHOLE = new Header.Phase("", true);

    private final List<Header> headers = new ArrayList<>();
    private final List<String> layerNames = new ArrayList<>();
    private String firstName = "";

    /** Takes a run's header, and returns the layer of the sum that each of the run's layers belongs to. */
    int[] add(String name, Header header) {
        if (headers.isEmpty()) {
            firstName = name;
        } else {
            ProfileDiff.requireComparable(firstName, headers.get(0), name, header);
        }
        headers.add(header);
        List<Header.Phase> phases = header.phases().isEmpty() ? List.of(WHOLE) : header.phases();
        return phases.stream().mapToInt(phase -> layer(phase.name())).toArray();
    }

    int layerCount() {
        return layerNames.size();
    }

    Header toHeader() {
        Header first = headers.get(0);
        Map<String, String> labels = new HashMap<>(first.labels());
        long runs = 0;
        for (Header header : headers) {
            labels.entrySet().retainAll(header.labels().entrySet());
            runs = Unsigned.add(runs, header.runs());
        }
        return Header.builder(first.toolchain())
                .dialect(first.dialect())
                .producer(common(Header::producer, ""))
                .command(common(Header::command, List.of()))
                .time(least(Header::start, Comparator.naturalOrder()), least(Header::end, Comparator.reverseOrder()))
                .runs(runs < 0 ? Long.MAX_VALUE : runs)
                .labels(labels)
                .phases(phases())
                .notes(notes())
                .memory(headers.stream().anyMatch(Header::memory))
                .build();
    }

    private int layer(String phase) {
        if (!layerNames.contains(phase)) {
            layerNames.add(phase);
        }
        return layerNames.indexOf(phase);
    }

    private List<Header.Phase> phases() {
        if (layerNames.contains(WHOLE.name())) {
            return List.of();
        }
        return layerNames.stream()
                .map(name -> new Header.Phase(name, began(name) > 0))
                .toList();
    }

    private long began(String phase) {
        return headers.stream()
                .filter(header -> header.phases().contains(new Header.Phase(phase, true)))
                .count();
    }

    private List<String> notes() {
        Set<String> notes = new LinkedHashSet<>();
        headers.forEach(header -> notes.addAll(header.notes()));
        long phased =
                headers.stream().filter(header -> !header.phases().isEmpty()).count();
        noteIfSome(notes, "Phases are left out: they were recorded", phased);
        for (Header.Phase phase : phases()) {
            noteIfSome(notes, "Phase '" + phase.name() + "' began", began(phase.name()));
        }
        noteIfSome(
                notes,
                "Memory was measured",
                headers.stream().filter(Header::memory).count());
        return List.copyOf(notes);
    }

    private void noteIfSome(Set<String> notes, String fact, long count) {
        if (count > 0 && count < headers.size()) {
            notes.add(fact + " in only " + count + " of the " + headers.size() + " profiles.");
        }
    }

    private <T> T common(Function<Header, T> part, T otherwise) {
        T first = part.apply(headers.get(0));
        return headers.stream().map(part).allMatch(first::equals) ? first : otherwise;
    }

    private @Nullable Instant least(Function<Header, @Nullable Instant> time, Comparator<Instant> order) {
        return headers.stream().map(time).filter(Objects::nonNull).min(order).orElse(null);
    }
}
