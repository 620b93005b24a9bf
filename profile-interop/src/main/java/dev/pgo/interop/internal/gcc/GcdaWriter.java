package dev.pgo.interop.internal.gcc;

import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Facts;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.support.ProfileException;
import dev.pgo.interop.internal.format.Dropped;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns a profile into {@code .gcda} files. Their bytes depend on the counts alone, and not on names or order. */
final class GcdaWriter {
    private static final Comparator<Counts> HOTTEST_FIRST =
            Comparator.comparingLong(GcdaWriter::largestCounter).reversed();

    private final String folder;
    private final Facts facts;
    private final Dropped dropped;
    private final long largest;
    private final Gcda.Summary overall;
    private final Map<String, Checks.OfObject> files = new TreeMap<>();
    // The records by object and ident.
    private final Map<String, Map<Integer, Counts>> objects = new TreeMap<>();

    private GcdaWriter(String folder, Profile profile) {
        this.folder = folder;
        facts = profile.header().facts();
        dropped = new Dropped(profile);
        List<Counts> all = profile.methods().stream().map(MethodProfile::counts).toList();
        largest = all.stream().mapToLong(GcdaWriter::largestCounter).max().orElse(0);
        overall = summary(all.stream()
                        .filter(record -> largestCounter(record) == largest)
                        .toList())
                .orElse(new Gcda.Summary(1, largest));
    }

    /** Puts each file's bytes under its path, and returns what was lost. */
    static List<String> write(String folder, Profile profile, Map<String, byte[]> files) {
        GcdaWriter writer = new GcdaWriter(folder, profile);
        profile.methods().forEach(writer::add);
        writer.facts.table(RunLayout.EMPTY_OBJECTS).keySet().forEach(writer::recordsOf);
        writer.objects.forEach((object, records) -> {
            Checks.OfObject file = writer.fileOf(object);
            int stamp = Gcda.ourStamp(file.path().split("/", -1).length);
            files.put(file.path(), writer.file(file.version(), records).toBytes(stamp));
        });
        return writer.dropped.phrases();
    }

    private void add(MethodProfile method) {
        MethodShape shape = method.shape();
        String object = Names.object(method.name());
        int ident = Names.ident(method.name(), facts).orElseThrow(() -> damaged(method.name()));
        Version version = fileOf(object).version();
        if (checked(method.name(), Checks.OfFunction::parse).schema() != shape.schema()
                || !Records.fits(shape, Records.graphChecksum(shape), version, shape.counterCount())) {
            dropped.tally(1, "record", " of an older build: a .gcda file has room for one version of a function");
        } else if (!Records.isExact(method.counts()) && shape.code() == null) {
            dropped.tally(1, "record", " whose counts do not agree with each other, which GCC would refuse");
        } else {
            // A deleted function can come twice: by name from an input that had its code, and by number from another.
            recordsOf(object).put(ident, method.counts());
        }
    }

    private Checks.OfObject fileOf(String object) {
        return files.computeIfAbsent(object, key -> checked(key, Checks.OfObject::parse));
    }

    private Map<Integer, Counts> recordsOf(String object) {
        return objects.computeIfAbsent(object, unused -> new TreeMap<>());
    }

    private Gcda file(Version version, Map<Integer, Counts> records) {
        List<Gcda.Function> functions = new ArrayList<>();
        records.forEach((ident, record) -> functions.add(new Gcda.Function(
                ident,
                checked(record.shape().name(), Checks.OfFunction::parse).lineChecksum(),
                Records.graphChecksum(record.shape()),
                counters(record, version))));
        Gcda.Summary summary = summary(records.values()).orElse(overall);
        // Before 11, gcov-tool gives a sum its largest counter in place of the sum of the runs' largest ones.
        long sumMax = version.major() < 11 ? Math.min(summary.sumMax(), largest) : summary.sumMax();
        if (sumMax > Gcda.MAX_WORD) {
            dropped.add(
                    "the part of the largest count above 2^32 - 1 from the summary, so GCC takes more code for hot");
        }
        return new Gcda(version, new Gcda.Summary(summary.runs(), sumMax), functions);
    }

    private Map<CounterKind, long[]> counters(Counts record, Version version) {
        // Counts that were carried across an edit conserve flow, but no site's total is the count of its block.
        if (!Records.isExact(record)) {
            dropped.tally(1, "value profile", " of edited code, which only a run of that code can give");
            return Map.of(CounterKind.ARCS, record.values());
        }
        try {
            return Records.counters(record, version, this::calleeIdent);
        } catch (IllegalArgumentException e) {
            throw damaged(record.shape().name());
        }
    }

    private OptionalInt calleeIdent(String name) {
        return Names.ident(name, facts);
    }

    /**
     * Returns the summary that most records have, as all of a plain sum do. A hold so keeps its limit for hot code, and
     * functions that nobody touched compile as before. Only a hottest record whose limit is off by more than a factor of two overrules them.
     */
    private static Optional<Gcda.Summary> summary(Collection<Counts> records) {
        Map<Gcda.Summary, Integer> votes = new LinkedHashMap<>();
        for (Counts record : records.stream().sorted(HOTTEST_FIRST).toList()) {
            Gcda.Summary summary = Records.summary(record);
            if (summary != null) {
                votes.merge(summary, 1, Integer::sum);
            }
        }
        return votes.keySet().stream().findFirst().map(hottest -> {
            Gcda.Summary usual = Collections.max(votes.entrySet(), Map.Entry.comparingByValue())
                    .getKey();
            long apart = Math.abs(usual.sumMax() - hottest.sumMax());
            return apart > Math.min(usual.sumMax(), hottest.sumMax()) ? hottest : usual;
        });
    }

    private static long largestCounter(Counts record) {
        return Arrays.stream(record.values()).max().orElse(0);
    }

    private <T> T checked(String key, Function<String, @Nullable T> parser) {
        String entry = facts.get(Facts.CHECKED, key);
        if (Facts.UNDECIDED.equals(entry)) {
            throw new ProfileException(
                    folder + ": the inputs are of several builds that differ in " + key
                            + ", and their dates do not tell which is the newest",
                    "Merge the runs of one build, put each run in a folder named for its date, or name the build"
                            + " with --onto.");
        }
        T parsed = entry == null ? null : parser.apply(entry);
        if (parsed == null) {
            throw damaged(key);
        }
        return parsed;
    }

    private ProfileException damaged(String name) {
        return new ProfileException(
                folder + ": the profile lacks what GCC needs to know of " + name,
                "Make it again from the .gcda files.");
    }
}
