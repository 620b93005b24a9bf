package dev.pgo.diff.internal.programs;

import dev.pgo.format.internal.name.JvmName;
import dev.pgo.format.internal.name.MethodName;
import dev.pgo.format.internal.plumbing.CommandLines;
import dev.pgo.format.model.Block;
import dev.pgo.format.model.Call;
import dev.pgo.format.model.Chunk;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain;
import dev.pgo.format.model.Toolchain.Trait;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes the {@link Listing}s of one toolchain's profiles. It numbers each record and name once, so that memory follows the
 * distinct methods and not the profiles. It is not safe for several threads.
 */
public final class Listings {
    private static final long MIX = 0x9e3779b97f4a7c15L;

    /** One version of a method's code. {@code other} is another version of the same name. */
    record Version(
            int number,
            String name,
            int nameNumber,
            int unit,
            long schema,
            long code,
            @Nullable Version other) {}

    private final Map<String, Version> byName = new HashMap<>();
    private final List<Version> versions = new ArrayList<>();
    private final Map<String, Integer> units = new HashMap<>();
    private final Map<String, String> keys = new HashMap<>();
    private final Map<Map.Entry<String, BitSet>, Listing> distinct = new HashMap<>();
    private Toolchain toolchain = Toolchain.named("");

    // Runs of one build share their chunks' lists of shapes, so what the last profile had is not looked up again.
    private IdentityHashMap<List<MethodShape>, int[]> numbered = new IdentityHashMap<>();
    private List<List<MethodShape>> lastShapes = List.of();
    private @Nullable Listing last;

    /** Returns a hash of a method's code. Lines and offsets are left out, unless the compiler goes by them. */
    public static long code(MethodShape shape) {
        long hash = shape.schema() * MIX + shape.valueCount();
        for (Block block : shape.hasPlainBlocks() ? List.<Block>of() : shape.blocks()) {
            // Arms that change places leave the schema alone, but not the tests before them.
            int keys = block.exit() == Block.Exit.SWITCH ? block.variables() : 0;
            hash = (((hash ^ hash >>> 29) * MIX + block.fingerprint()) * MIX + block.constants()) * MIX + keys;
        }
        for (Call call : shape.calls()) {
            hash = (hash ^ hash >>> 29) * MIX + call.target().hashCode();
        }
        return hash;
    }

    /** Returns the code that a profile lists. Profiles that list the same get the same object. */
    public Listing of(Profile profile) {
        toolchain = profile.header().toolchain();
        List<List<MethodShape>> shapes =
                profile.chunks().stream().map(Chunk::shapes).toList();
        String launched = String.join(" ", CommandLines.main(profile.header().command()));
        if (last == null) {
            // Most merges meet one build only, which then need not be numbered at all.
            last = new Listing(this, launched, () -> number(shapes));
        } else if (!launched.equals(last.launched) || !shapes.equals(lastShapes)) {
            distinct.putIfAbsent(Map.entry(last.launched, last.versions()), last);
            BitSet own = number(shapes);
            last = distinct.computeIfAbsent(Map.entry(launched, own), key -> new Listing(this, launched, () -> own));
        }
        lastShapes = shapes;
        return last;
    }

    Toolchain toolchain() {
        return toolchain;
    }

    Version version(int number) {
        return versions.get(number);
    }

    /** Returns the versions of a name that have been met. */
    Stream<Version> versionsOf(String name) {
        return Stream.iterate(byName.get(name), Objects::nonNull, Version::other);
    }

    /** Returns what a rebuild leaves of a name. */
    String key(String name) {
        return keys.computeIfAbsent(name, own -> MethodName.of(own).key());
    }

    private BitSet number(List<List<MethodShape>> chunks) {
        IdentityHashMap<List<MethodShape>, int[]> before = numbered;
        numbered = new IdentityHashMap<>();
        BitSet all = new BitSet();
        for (List<MethodShape> chunk : chunks) {
            int[] numbers = before.get(chunk);
            if (numbers == null) {
                numbers = chunk.stream().mapToInt(this::number).toArray();
            }
            numbered.put(chunk, numbers);
            for (int number : numbers) {
                all.set(number);
            }
        }
        return all;
    }

    private int number(MethodShape shape) {
        // A record of places lists the lines that were sampled, which says nothing of its code.
        long code = toolchain.has(Trait.LISTS_PLACES)
                ? 0
                : code(shape) + (toolchain.has(Trait.NEEDS_START_LINES) ? shape.line() : 0);
        Version first = byName.get(shape.name());
        for (Version known = first; known != null; known = known.other) {
            if (known.code == code) {
                return known.number;
            }
        }
        int name = first == null ? byName.size() : first.nameNumber;
        boolean ownUnit = toolchain.listsAllCode() && !toolchain.has(Trait.LISTS_WHOLE_OBJECTS);
        int unit = first != null ? first.unit : ownUnit ? name : unit(shape.name());
        Version version = new Version(versions.size(), shape.name(), name, unit, shape.schema(), code, first);
        versions.add(version);
        byName.put(shape.name(), version);
        return version.number;
    }

    /** A JVM class or a GCC object is listed whole. Elsewhere a unit is the methods of one key, so that a rename is another build. */
    private int unit(String name) {
        MethodName parsed = MethodName.of(name);
        if (toolchain.has(Trait.LISTS_WHOLE_OBJECTS)) {
            return units.computeIfAbsent(parsed.path(), key -> units.size());
        }
        String unit = toolchain.has(Trait.LISTS_WHOLE_CLASSES)
                ? JvmName.assume(name).owner()
                : parsed.syntax() == MethodName.Syntax.JVM ? name : parsed.key(1);
        return units.computeIfAbsent(unit, key -> units.size());
    }
}
