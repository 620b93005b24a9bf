package dev.pgo.merge;

import dev.pgo.diff.internal.programs.Listing;
import dev.pgo.format.model.Chunk;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Unsigned;
import dev.pgo.merge.MergeWarning.Kind;
import dev.pgo.merge.MergeWarning.Subject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Finds what a user should hear about a finished merge. Each kind of warning comes once, however many it concerns. */
final class Warnings {
    private Warnings() {}

    static List<MergeWarning> of(Profile result, List<Part> parts, MergedHeader header, Collection<String> conflicts) {
        List<MergeWarning> warnings = new ArrayList<>();
        add(warnings, Kind.SATURATED, named(saturated(result)));
        add(warnings, Kind.CONFLICTING, named(conflicts));
        add(warnings, Kind.REPEATED, repeated(parts, header));
        List<String> empty = new ArrayList<>();
        List<Subject> unreachable = new ArrayList<>();
        for (Part part : parts) {
            for (String method : part.read().unreachable()) {
                unreachable.add(new Subject(method, part.name()));
            }
            if (part.total() == 0) {
                empty.add(part.name());
            }
        }
        add(warnings, Kind.UNREACHABLE, unreachable);
        add(warnings, Kind.EMPTY, named(empty));
        add(warnings, Kind.MIXED_COMMANDS, named(header.mixedCommands()));
        if (header.withMemory().size() < parts.size()) {
            add(warnings, Kind.PARTIAL_MEMORY, named(header.withMemory()));
        }
        return warnings;
    }

    /** Returns the warnings that only a blend has. */
    static List<MergeWarning> ofBlend(List<Part> parts) {
        List<Subject> spanning = new ArrayList<>();
        for (Part part : parts) {
            Dating dating = part.dating();
            if (dating.firstDay().isBefore(dating.day())) {
                spanning.add(new Subject(part.name(), dating.firstDay() + "/" + dating.day()));
            }
        }
        List<MergeWarning> warnings = new ArrayList<>();
        add(warnings, Kind.SPANNING, spanning);
        return warnings;
    }

    /** Returns the warnings that only a sum has. */
    static List<MergeWarning> ofSum(List<Part> parts) {
        List<Listing> listings =
                parts.stream().map(part -> part.read().listing()).distinct().toList();
        Set<String> edited = new TreeSet<>();
        for (int i = 1; i < listings.size(); i++) {
            Listing.Edit edit = listings.get(i).editedSince(listings.subList(0, i));
            edited.addAll(edit == null ? List.of() : edit.methods());
        }
        List<MergeWarning> warnings = new ArrayList<>();
        add(warnings, Kind.MIXED_BUILDS, named(edited));
        return warnings;
    }

    private static void add(List<MergeWarning> warnings, Kind kind, List<Subject> subjects) {
        if (!subjects.isEmpty()) {
            warnings.add(new MergeWarning(kind, subjects));
        }
    }

    private static List<Subject> named(Collection<String> names) {
        List<Subject> subjects = new ArrayList<>();
        for (String name : names) {
            subjects.add(new Subject(name, ""));
        }
        return subjects;
    }

    /** Finds inputs that are named twice, or that are also inside an earlier merge among the inputs. */
    private static List<Subject> repeated(List<Part> parts, MergedHeader header) {
        Set<Subject> repeated =
                new TreeSet<>(Comparator.comparing(Subject::name).thenComparing(Subject::detail));
        Set<String> names = new HashSet<>();
        Set<Map.Entry<String, Instant>> dated = new HashSet<>();
        for (Part part : parts) {
            if (!names.add(part.name())) {
                repeated.add(new Subject(part.name(), ""));
            }
            if (part.when() != null) {
                dated.add(Map.entry(part.name(), part.dating().time()));
            }
        }
        for (var merge : header.mergedBefore().entrySet()) {
            for (Map.Entry<String, Instant> input : merge.getValue().entrySet()) {
                if (dated.contains(input) && !input.getKey().equals(merge.getKey())) {
                    repeated.add(new Subject(input.getKey(), merge.getKey()));
                }
            }
        }
        return List.copyOf(repeated);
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
