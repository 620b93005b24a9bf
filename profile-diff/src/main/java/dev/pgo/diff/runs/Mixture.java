package dev.pgo.diff.runs;

import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.Block;
import dev.pgo.format.model.Chunk;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A sign that profiles which are taken as runs of one program are not. A {@link Watch} finds them. */
public final class Mixture {
    /** What differs. */
    public enum Kind {
        /** A method has other code in two of the profiles. Moved lines alone do not count. */
        BUILDS,
        /** Two of them record other commands. */
        COMMANDS
    }

    private final Kind kind;
    private final String first;
    private final String second;
    private final String method;

    private Mixture(Kind kind, String first, String second, String method) {
        this.kind = kind;
        this.first = first;
        this.second = second;
        this.method = method;
    }

    /** Returns what differs. */
    public Kind kind() {
        return kind;
    }

    /** Returns the name of one profile. */
    public String first() {
        return first;
    }

    /** Returns the name of a later one that differs from it. */
    public String second() {
        return second;
    }

    /** Returns a method whose code differs between the two, or empty for {@link Kind#COMMANDS}. */
    public String method() {
        return method;
    }

    /** Looks at profiles while other code reads them, in any order and on any thread. Its memory follows the methods. */
    public static final class Watch {
        private final List<ProfileSource> profiles;
        private final BitSet seen = new BitSet();
        // Each version of a method's code, and each command, with the first profile that has it.
        private final Map<String, Map<Long, Integer>> versions = new HashMap<>();
        private final Map<List<String>, Integer> commands = new HashMap<>();
        private List<List<MethodShape>> lastShapes = List.of();
        private int last;

        /** Watches the given profiles. */
        public Watch(List<ProfileSource> profiles) {
            this.profiles = List.copyOf(profiles);
        }

        /** Returns the sources to read in place of the given ones. */
        public List<ProfileSource> sources() {
            return profiles.size() < 2
                    ? profiles
                    : IntStream.range(0, profiles.size())
                            .<ProfileSource>mapToObj(
                                    index -> new MappedSource(profiles.get(index), profile -> see(index, profile)))
                            .toList();
        }

        /** Returns at most one finding of each kind, among the profiles that were read. */
        public synchronized List<Mixture> found() {
            List<Mixture> found = new ArrayList<>();
            versions.entrySet().stream()
                    .filter(method -> method.getValue().size() > 1)
                    .min(Map.Entry.comparingByKey())
                    .ifPresent(method ->
                            found.add(of(Kind.BUILDS, method.getValue().values(), method.getKey())));
            if (commands.size() > 1) {
                found.add(of(Kind.COMMANDS, commands.values(), ""));
            }
            return found;
        }

        private Mixture of(Kind kind, Collection<Integer> indices, String method) {
            List<Integer> sorted = indices.stream().sorted().toList();
            return new Mixture(
                    kind,
                    profiles.get(sorted.get(0)).name(),
                    profiles.get(sorted.get(1)).name(),
                    method);
        }

        private synchronized Profile see(int index, Profile profile) {
            if (seen.get(index)) {
                return profile;
            }
            seen.set(index);
            if (!profile.header().command().isEmpty()) {
                commands.merge(profile.header().command(), index, Math::min);
            }
            List<List<MethodShape>> shapes =
                    profile.chunks().stream().map(Chunk::shapes).toList();
            // Runs of one build share their lists of shapes, which makes this test quick.
            if (index < last || !shapes.equals(lastShapes)) {
                Map<String, Long> code = new HashMap<>();
                shapes.forEach(chunk -> chunk.forEach(shape -> code.merge(shape.name(), hash(shape), Long::sum)));
                code.forEach((name, hash) ->
                        versions.computeIfAbsent(name, key -> new HashMap<>(2)).merge(hash, index, Math::min));
                lastShapes = shapes;
                last = index;
            }
            return profile;
        }

        private static long hash(MethodShape shape) {
            long hash = shape.schema();
            for (Block block : shape.hasPlainBlocks() ? List.<Block>of() : shape.blocks()) {
                hash = (hash * 1_000_003 + block.fingerprint()) * 1_000_003 + block.constants();
            }
            return hash;
        }
    }
}
