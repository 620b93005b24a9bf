package dev.pgo.interop.internal.gcc;

import dev.pgo.format.model.Header;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain;
import dev.pgo.format.support.ProfileException;
import dev.pgo.interop.internal.format.Readers;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Makes one profile of the files of a run. */
final class GcdaReader {
    private record Member(String file, String path, Gcda counts) {}

    private final Gcda.Budget budget = new Gcda.Budget();
    private final Map<String, Member> objects = new TreeMap<>();

    /**
     * Adds a file.
     *
     * @param name for messages
     * @param path below the run's folder, with / between names
     */
    void add(String name, String path, GcovFile file) {
        Member twin = objects.put(Names.objectAt(path), new Member(name, path, Gcda.read(file, budget)));
        if (twin != null) {
            throw new ProfileException(
                    twin.file + " and " + name + " are the counts of one object", "Give each run a folder of its own.");
        }
    }

    Profile finish(Readers readers) {
        List<Gcda> counts = objects.values().stream().map(Member::counts).toList();
        List<Checks.OfObject> files = objects.values().stream()
                .map(member -> new Checks.OfObject(member.counts.version(), member.path))
                .toList();
        RunLayout layout =
                readers.shared(RunLayout.Cache.class, RunLayout.Cache::new).of(files, counts);
        Header header = Header.builder(Toolchain.GCC)
                .runs(counts.stream()
                        .mapToLong(object -> object.summary().runs())
                        .max()
                        .orElse(0))
                .notes(List.of(Names.ADVICE))
                .facts(layout.facts)
                .build();
        return Profile.ofChunks(header, layout.filledWith(counts), List.of());
    }
}
