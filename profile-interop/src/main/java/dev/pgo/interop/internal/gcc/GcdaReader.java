package dev.pgo.interop.internal.gcc;

import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Facts;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain;
import dev.pgo.format.support.ProfileException;
import java.nio.BufferUnderflowException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Makes one profile of the files of a run. */
final class GcdaReader {
    /** The table of the objects whose functions the linker all took from elsewhere. GCC still wants their files. */
    static final String EMPTY_OBJECTS = "gcc.empty-objects";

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

    Profile finish() {
        Map<Integer, String> callees = new HashMap<>();
        objects.forEach((object, member) -> member.counts
                .functions()
                .forEach(function -> callees.computeIfAbsent(function.ident(), ident -> Names.of(object, ident))));
        List<MethodProfile> methods = new ArrayList<>();
        Map<String, String> checked = new HashMap<>();
        Map<String, String> empty = new HashMap<>();
        objects.forEach((object, member) -> {
            checked.put(object, new Checks.OfObject(member.counts.version(), member.path).toString());
            if (member.counts.functions().isEmpty()) {
                empty.put(object, "");
            }
            for (Gcda.Function function : member.counts.functions()) {
                String name = Names.of(object, function.ident());
                Counts record = record(name, function, member, callees);
                methods.add(new MethodProfile(record));
                checked.put(name, new Checks.OfFunction(record.shape().schema(), function.lineChecksum()).toString());
            }
        });
        Header header = Header.builder(Toolchain.GCC)
                .runs(objects.values().stream()
                        .mapToLong(member -> member.counts.summary().runs())
                        .max()
                        .orElse(0))
                .notes(List.of(Names.ADVICE))
                .facts(new Facts(
                        Map.of(Facts.CHECKED, checked, EMPTY_OBJECTS, empty, Facts.NUMBERED, Map.of("by", "ident"))))
                .build();
        return Profile.of(header, methods, List.of());
    }

    private static Counts record(String name, Gcda.Function function, Member member, Map<Integer, String> callees) {
        try {
            return Records.of(
                    name,
                    function,
                    member.counts,
                    ident -> callees.getOrDefault(ident, Integer.toUnsignedString(ident)));
        } catch (BufferUnderflowException e) {
            throw new ProfileException(
                    member.file + ": function " + Integer.toUnsignedString(function.ident())
                            + ": a list of values is cut short",
                    GcovFile.Kind.COUNTS.remedy,
                    e);
        }
    }
}
