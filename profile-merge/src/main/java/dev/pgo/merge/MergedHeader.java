package dev.pgo.merge;

import dev.pgo.format.ProfileWriter;
import dev.pgo.format.internal.sum.HeaderSum;
import dev.pgo.format.model.Header;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Makes the header of a merge: the sum of its inputs' headers, and the account of what it was made of. */
final class MergedHeader {
    private final HeaderSum sum = new HeaderSum();
    private final List<String> withMemory = new ArrayList<>();
    private final Map<String, Map<String, Instant>> mergedBefore = new TreeMap<>();

    // For each folder, the first input that records a command, and that command.
    private final Map<String, Map.Entry<String, List<String>>> commands = new HashMap<>();
    private List<String> mixedCommands = List.of();

    /** Commands are compared within a folder and a group, such as a day of a blend. */
    void add(Part part, Header header, String group) {
        String name = part.name();
        sum.add(name, header, part.countFactor());
        int slash = Math.max(name.lastIndexOf('/'), name.lastIndexOf('\\'));
        if (slash >= 0 && !header.command().isEmpty() && mixedCommands.isEmpty()) {
            var first = commands.putIfAbsent(group + name.substring(0, slash), Map.entry(name, header.command()));
            if (first != null && !first.getValue().equals(header.command())) {
                mixedCommands = List.of(first.getKey(), name);
            }
        }
        if (header.memory()) {
            withMemory.add(name);
        }
        for (Header.Input input : header.inputs()) {
            if (input.time() != null) {
                mergedBefore.computeIfAbsent(name, key -> new HashMap<>()).put(input.name(), input.time());
            }
        }
    }

    /** Returns the header of the parts that were added, which must be at least one. */
    Header build(List<Part> parts, String recipe) {
        double total = Weights.sum(parts, Part::scaledTotal);
        List<Header.Input> inputs = new ArrayList<>();
        for (Part part : parts) {
            Instant time = part.when() == null ? null : part.dating().time();
            double share = total > 0 ? part.scaledTotal() / total : 0;
            inputs.add(new Header.Input(part.name(), part.countFactor(), share, time, part.runs()));
        }
        return sum.toBuilder()
                .producer(ProfileWriter.PRODUCER)
                .inputs(inputs)
                .recipe(recipe)
                .build();
    }

    /** Returns two inputs of one folder whose commands differ, or none. */
    List<String> mixedCommands() {
        return mixedCommands;
    }

    /** Returns the inputs that measured memory. */
    List<String> withMemory() {
        return withMemory;
    }

    /** Returns, for each input that is itself a merge, the times of what it was made of by name. */
    Map<String, Map<String, Instant>> mergedBefore() {
        return mergedBefore;
    }
}
