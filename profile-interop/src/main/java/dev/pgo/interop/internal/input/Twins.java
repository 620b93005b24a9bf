package dev.pgo.interop.internal.input;

import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.Profile;
import dev.pgo.format.support.ProfileException;
import dev.pgo.interop.internal.format.ProfileFormat;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Files in one folder whose names differ only in their endings, such as {@code a.profraw}, {@code a.profdata} and
 * {@code a.profraw.bak}. They are one run, so they count once. If their counts differ, one is stale, and nothing tells
 * which.
 */
final class Twins implements ProfileSource {
    private record Key(String name, long schema) {}

    private final FileSource taken;
    private final List<FileSource> copies;
    private boolean checked;

    private Twins(FileSource taken, List<FileSource> copies) {
        this.taken = taken;
        this.copies = copies;
    }

    /** Returns one source for each set of twins, in order, and tells the listener of each copy. */
    static List<ProfileSource> joined(List<FileSource> sources, Consumer<Path> copyListener) {
        Map<String, List<FileSource>> byStem = new LinkedHashMap<>();
        for (FileSource source : sources) {
            String stem = source.isFolder() ? source.name() + "/" : Formats.stem(source.name());
            byStem.computeIfAbsent(stem, unused -> new ArrayList<>()).add(source);
        }
        List<ProfileSource> joined = new ArrayList<>();
        for (List<FileSource> twins : byStem.values()) {
            twins.sort(Comparator.comparing(Twins::rank));
            List<FileSource> copies = twins.subList(1, twins.size());
            copies.forEach(copy -> copyListener.accept(copy.path));
            joined.add(copies.isEmpty() ? twins.get(0) : new Twins(twins.get(0), copies));
        }
        return joined;
    }

    /** A file that was converted to give it a time is the best of its twins, and a backup the worst. */
    private static int rank(FileSource twin) {
        ProfileFormat format = Formats.named(twin.name());
        return format == null ? 2 : format.storesTime() ? 0 : 1;
    }

    @Override
    public Optional<Path> file() {
        return taken.file();
    }

    @Override
    public String name() {
        return taken.name();
    }

    @Override
    public Header header() {
        return taken.header();
    }

    @Override
    public Header datedHeader() {
        Header header = taken.datedHeader();
        // A stale twin that is outside a blend's window must not hide a fresh one.
        if (copies.stream().anyMatch(copy -> !Objects.equals(copy.datedHeader().start(), header.start()))) {
            read();
        }
        return header;
    }

    @Override
    public synchronized Profile read() {
        Profile profile = taken.read();
        for (FileSource copy : checked ? List.<FileSource>of() : copies) {
            if (!counts(profile).equals(counts(copy.read()))) {
                throw new ProfileException(
                                name() + " and " + copy.name()
                                        + " are named like copies of one profile, but their counts differ",
                                "Remove the one that is stale or, if they are two runs, rename one.")
                        .of(name());
            }
        }
        checked = true;
        return profile;
    }

    /** Leaves out what llvm-profdata may leave out: idle functions, and the names of values. */
    private static Map<Key, List<Long>> counts(Profile profile) {
        Map<Key, List<Long>> all = new HashMap<>();
        for (MethodProfile method : profile.methods()) {
            List<Long> counts = new ArrayList<>();
            Arrays.stream(method.counts().values()).forEach(counts::add);
            counts.add(
                    method.counts().sites().stream().mapToLong(Histogram::total).sum());
            if (counts.stream().anyMatch(count -> count != 0)) {
                all.put(new Key(method.name(), method.shape().schema()), counts);
            }
        }
        return all;
    }
}
