package dev.pgo.interop.internal.gcc;

import dev.pgo.format.model.Block;
import dev.pgo.format.model.BuildCode;
import dev.pgo.format.model.Code;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Facts;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/**
 * Completes a build's code with the two things that only a profile can tell: the path of each object's file, and the
 * value sites of each function, which are part of its schema.
 */
final class Fitting {
    private final BuildCode code;
    private final Facts known;
    // The profile's records by object and ident.
    private final Map<String, List<Counts>> records = new HashMap<>();
    private final Map<String, Set<Integer>> identsInProfile = new TreeMap<>();

    Fitting(BuildCode code, Profile profile) {
        this.code = code;
        known = profile.header().facts();
        for (MethodProfile method : profile.methods()) {
            String object = Names.object(method.name());
            Names.ident(method.name(), known).ifPresent(ident -> {
                records.computeIfAbsent(Names.of(object, ident), key -> new ArrayList<>(1))
                        .add(method.counts());
                identsInProfile.computeIfAbsent(object, key -> new HashSet<>()).add(ident);
            });
        }
    }

    BuildCode build() {
        Map<String, Set<Integer>> identsInBuild = new TreeMap<>();
        for (MethodShape shape : code.shapes()) {
            identsInBuild
                    .computeIfAbsent(Names.object(shape.name()), key -> new HashSet<>())
                    .add(identOf(shape));
        }
        Map<String, String> objects = ObjectPaths.find(identsInBuild, identsInProfile);
        List<MethodShape> shapes = new ArrayList<>();
        Map<String, String> checked = new HashMap<>();
        Map<String, String> idents = new HashMap<>();
        boolean flat = identsInProfile.keySet().stream()
                .anyMatch(object -> pathOf(object).contains("#"));
        for (MethodShape shape : code.shapes()) {
            String inBuild = Names.object(shape.name());
            String object = objects.get(inBuild);
            if (object == null) {
                continue;
            }
            Version version = Objects.requireNonNull(Version.parse(fact(inBuild)));
            String key = Names.of(object, identOf(shape));
            MethodShape fitted =
                    withSites(shape.withName(object + shape.name().substring(inBuild.length())), key, version);
            shapes.add(fitted);
            idents.put(fitted.name(), Integer.toUnsignedString(identOf(shape)));
            checked.put(
                    fitted.name(),
                    new Checks.OfFunction(fitted.schema(), Integer.parseInt(fact(shape.name()))).toString());
            checked.computeIfAbsent(object, unused -> {
                String path = pathOf(object);
                return new Checks.OfObject(version, !path.isEmpty() ? path : flat ? object.replace('/', '#') : object)
                        .toString();
            });
        }
        return new BuildCode(
                code.name(),
                Toolchain.GCC,
                shapes,
                new Facts(Map.of(Facts.CHECKED, checked, Facts.IDENTITY, idents)),
                code.howToMake());
    }

    /** Gives a function the sites of its record, unless it has been edited. Of two that fit, the newer build's wins. */
    private MethodShape withSites(MethodShape shape, String key, Version version) {
        Code own = Objects.requireNonNull(shape.code());
        for (Counts counts : records.getOrDefault(key, List.of())) {
            MethodShape record = counts.shape();
            Checks.OfFunction newest =
                    Checks.OfFunction.parse(known.table(Facts.CHECKED).getOrDefault(record.name(), ""));
            if ((newest == null || newest.schema() == record.schema())
                    && Records.fits(record, Records.graphChecksum(shape), version, shape.counterCount())
                    && looksUnedited(counts, own)) {
                MethodShape graph = own.graph();
                MethodShape withSites = new MethodShape(
                        graph.name(),
                        record.schema(),
                        graph.source(),
                        true,
                        true,
                        graph.blocks(),
                        graph.edges(),
                        graph.calls(),
                        record.sites());
                return MethodShape.ofCounters(shape.name(), record.schema(), shape.counterCount(), record.sites())
                        .withCode(new Code(withSites, own.counters(), own.uncounted()));
            }
        }
        return shape;
    }

    /**
     * GCC's checksum misses two edits that make it refuse a record. A changed condition can move the counters to other
     * arcs, and a new statement can have a value site. Both show in a record that has its own build's code. If it has
     * just been given this build's, the first may still show in counts that do not add up.
     */
    private static boolean looksUnedited(Counts record, Code now) {
        Code before = record.shape().code();
        return before == null
                || (before.counters().equals(now.counters())
                        && fingerprints(before).equals(fingerprints(now))
                        && FlowGraph.addsUp(record));
    }

    private static List<Integer> fingerprints(Code code) {
        return code.graph().blocks().stream().map(Block::fingerprint).toList();
    }

    private int identOf(MethodShape shape) {
        return Names.ident(shape.name(), code.facts()).orElseThrow();
    }

    private String fact(String key) {
        return Objects.requireNonNull(code.facts().get(Facts.CHECKED, key));
    }

    private String pathOf(String object) {
        Checks.OfObject file = Checks.OfObject.parse(known.table(Facts.CHECKED).getOrDefault(object, ""));
        return file == null ? "" : file.path();
    }
}
