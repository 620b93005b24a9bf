package dev.pgo.merge;

import dev.pgo.format.model.Chunk;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Unsigned;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Finds what a user should hear about a finished merge. Each kind of warning comes once, however many it concerns. */
final class Warnings {
    private static final int NAMED = 3;

    private Warnings() {}

    static List<String> of(Profile result, List<Part> parts, MergedHeader header, Collection<String> conflicts) {
        List<String> warnings = new ArrayList<>();
        add(
                warnings,
                "counts saturated at " + Long.toUnsignedString(Unsigned.MAX) + " in ",
                saturated(result),
                ". Use weights below 1 to keep their proportions.");
        add(
                warnings,
                "inputs disagree on the counters of one name and schema: ",
                conflicts,
                ". The records with fewer counters were dropped.");
        add(warnings, "counted more than once: ", repeated(parts, header), ".");
        List<String> empty = new ArrayList<>();
        for (Part part : parts) {
            if (part.total() == 0) {
                empty.add(part.name());
            }
        }
        add(warnings, "no counts in ", empty, ".");
        if (header.withMemory() > 0 && header.withMemory() < parts.size()) {
            warnings.add("only " + header.withMemory() + " of " + parts.size()
                    + " inputs measured memory, so the memory figures cover part of the work.");
        }
        return warnings;
    }

    /** Returns the warnings that only a blend has. */
    static List<String> ofBlend(List<Part> parts, List<String> undecided) {
        List<String> spanning = new ArrayList<>();
        for (Part part : parts) {
            Dating dating = part.dating();
            if (dating.firstDay().isBefore(dating.day())) {
                spanning.add(part.name() + " (" + Window.describe(dating.firstDay(), dating.day()) + ")");
            }
        }
        List<String> warnings = new ArrayList<>();
        add(
                warnings,
                "an input that spans several days counts on its last day: ",
                spanning,
                ". For exact shares, blend profiles of one day each.");
        add(
                warnings,
                "the newest input has several schemas of ",
                undecided,
                ". No input tells which is the newer, so all are kept.");
        return warnings;
    }

    private static void add(List<String> warnings, String before, Collection<String> names, String after) {
        if (!names.isEmpty()) {
            List<String> first = List.copyOf(names).subList(0, Math.min(NAMED, names.size()));
            int more = names.size() - first.size();
            warnings.add(before + String.join(", ", first) + (more > 0 ? " and " + more + " more" : "") + after);
        }
    }

    /** Finds inputs that are named twice, or that are also inside an earlier merge among the inputs. */
    private static Set<String> repeated(List<Part> parts, MergedHeader header) {
        Set<String> repeated = new TreeSet<>();
        Set<String> names = new HashSet<>();
        Set<Map.Entry<String, Instant>> dated = new HashSet<>();
        for (Part part : parts) {
            if (!names.add(part.name())) {
                repeated.add(part.name());
            }
            if (part.when() != null) {
                dated.add(Map.entry(part.name(), part.dating().time()));
            }
        }
        for (var merge : header.mergedBefore().entrySet()) {
            for (Map.Entry<String, Instant> input : merge.getValue().entrySet()) {
                if (dated.contains(input) && !input.getKey().equals(merge.getKey())) {
                    repeated.add(input.getKey() + " (also inside " + merge.getKey() + ")");
                }
            }
        }
        return repeated;
    }

    private static List<String> saturated(Profile profile) {
        List<String> names = new ArrayList<>();
        for (Chunk chunk : profile.chunks()) {
            // Phases that each fit may still saturate as a whole.
            Chunk.Layer first = chunk.layers().get(0);
            if (chunk.layers().size() > 1 || saturated(first.values(), List.of(first.sites()))) {
                for (MethodProfile method : chunk.methods()) {
                    Counts counts = method.counts();
                    if (saturated(counts.values(), counts.sites())) {
                        names.add(method.name());
                    }
                }
            }
        }
        return names;
    }

    private static boolean saturated(long[] values, List<Histogram> sites) {
        boolean found = false;
        for (long value : values) {
            found |= value == Unsigned.MAX;
        }
        for (Histogram site : sites) {
            found |= site.total() == Unsigned.MAX;
            for (Histogram.Value value : site.values()) {
                found |= value.bytes() == Unsigned.MAX;
            }
        }
        return found;
    }
}
