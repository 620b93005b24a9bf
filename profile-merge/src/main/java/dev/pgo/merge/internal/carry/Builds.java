package dev.pgo.merge.internal.carry;

import dev.pgo.format.model.Block;
import dev.pgo.format.model.Chunk;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain;
import dev.pgo.format.model.Toolchain.Trait;
import dev.pgo.format.name.JvmName;
import dev.pgo.format.name.MethodName;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Sorts profiles into builds by their content. Profiles are of one build when they agree on every unit of code that
 * both have. A unit is a JVM class, whose methods are all listed once it is loaded, and elsewhere the methods of one
 * {@link MethodName#key() key}, so that a rebuild which only renames is another build.
 */
public final class Builds {
    // Enough for a roll-out that interleaves its builds. A build that returns later only costs another alignment.
    private static final int OPEN = 8;
    private static final long MIX = 0x9e3779b97f4a7c15L;

    private final Map<String, Integer> units = new HashMap<>();

    // Units and names are numbered as they are met, so those of the newest day come first.
    private final Map<String, Seen> names = new HashMap<>();
    private int namesOfNewestDay;
    private int unitsOfNewestDay;
    private @Nullable LocalDate newestDay;
    private @Nullable Toolchain toolchain;
    private boolean hasGone;
    // For each of the latest builds, the version of each unit, or 0 where it has not been seen.
    private final List<long[]> open = new ArrayList<>();
    private int closed;

    // Runs of one build share their chunks' lists of shapes, so those of the last profile are not read again.
    private IdentityHashMap<List<MethodShape>, List<Version>> listed = new IdentityHashMap<>();

    private record Seen(int number, int unit) {}

    private record Version(Seen method, long hash) {}

    /**
     * Returns a profile's build. Given profiles newest first, the lowest build that has a unit has its newest version.
     */
    public int assign(Profile profile, LocalDate day) {
        toolchain = profile.header().toolchain();
        hasGone = false;
        long[] versions = versions(profile, toolchain);
        // A day without counts is left out of the blend, so it is not the newest.
        if (newestDay == null || day.equals(newestDay)) {
            newestDay = newestDay == null && profile.total() == 0 ? null : day;
            namesOfNewestDay = names.size();
            unitsOfNewestDay = units.size();
            hasGone = false;
        }
        open.replaceAll(build -> build.length < versions.length ? Arrays.copyOf(build, versions.length) : build);
        // Only what is carried is accounted for, and the first build is not carried.
        for (int i = hasGone && closed == 0 ? 1 : 0; i < open.size(); i++) {
            if (fits(versions, i)) {
                long[] build = open.get(i);
                for (int unit = 0; unit < versions.length; unit++) {
                    build[unit] |= versions[unit];
                }
                return closed + i;
            }
        }
        open.add(versions);
        if (open.size() > OPEN) {
            open.remove(0);
            closed++;
        }
        return closed + open.size() - 1;
    }

    /** Returns whether the profiles are samples, of which one build may hold an edit that only their counts show. */
    public boolean mayHideEdits() {
        return toolchain != null && toolchain.sampled();
    }

    /** Returns whether the newest day lacks a method that it would list if it still existed. */
    public boolean isGone(String name) {
        Seen seen = names.get(name);
        return seen != null && isGone(seen);
    }

    private boolean isGone(Seen seen) {
        return seen.number >= namesOfNewestDay
                && toolchain != null
                && !toolchain.has(Trait.LISTS_ONLY_WHAT_RAN)
                && (seen.unit < unitsOfNewestDay || !toolchain.has(Trait.LISTS_WHOLE_CLASSES));
    }

    /** A unit that the build lacks must also agree with the next build that has it, whose version is the newer. */
    private boolean fits(long[] versions, int build) {
        for (int unit = 0; unit < versions.length; unit++) {
            long known = 0;
            for (int i = build; versions[unit] != 0 && known == 0 && i < open.size(); i++) {
                known = open.get(i)[unit];
            }
            if (known != 0 && known != versions[unit]) {
                return false;
            }
        }
        return true;
    }

    private long[] versions(Profile profile, Toolchain of) {
        IdentityHashMap<List<MethodShape>, List<Version>> before = listed;
        listed = new IdentityHashMap<>();
        long[] versions = new long[units.size()];
        for (Chunk chunk : profile.chunks()) {
            List<Version> methods = before.get(chunk.shapes());
            if (methods == null) {
                methods = chunk.shapes().stream()
                        .map(shape -> version(shape, profile, of))
                        .toList();
            }
            listed.put(chunk.shapes(), methods);
            for (Version version : methods) {
                int unit = version.method.unit;
                hasGone |= isGone(version.method);
                if (unit == versions.length) {
                    versions = Arrays.copyOf(versions, 2 * unit + 1);
                }
                long hash = (versions[unit] + version.hash) * MIX;
                versions[unit] = hash == 0 ? 1 : hash ^ (hash >>> 29);
            }
        }
        return Arrays.copyOf(versions, units.size());
    }

    private Version version(MethodShape shape, Profile profile, Toolchain of) {
        Seen seen = names.computeIfAbsent(
                shape.name(),
                name -> new Seen(names.size(), units.computeIfAbsent(unit(name, of), key -> units.size())));
        boolean hasStartLine = profile.header().toolchain().has(Trait.NEEDS_START_LINES);
        long hash = shape.name().hashCode() * MIX + shape.schema();
        hash = (hash ^ (hash >>> 29)) * MIX + shape.valueCount();
        return new Version(
                seen,
                hash + (of.has(Trait.LISTS_WHOLE_CLASSES) ? tests(shape) : hasStartLine ? MIX * shape.line() : 0));
    }

    /** Where only what ran is listed, the lambdas of one method come and go without a rebuild. */
    private static String unit(String name, Toolchain of) {
        if (of.has(Trait.LISTS_WHOLE_CLASSES)) {
            return JvmName.assume(name).owner();
        }
        MethodName parsed = MethodName.of(name);
        return parsed.syntax() == MethodName.Syntax.JVM ? name : parsed.key(of.has(Trait.LISTS_ONLY_WHAT_RAN) ? 1 : 0);
    }

    /** Hashes the tests of a method. Arms that change places leave the schema alone, but not these. */
    private static long tests(MethodShape shape) {
        long hash = 0;
        for (Block block : shape.blocks()) {
            if (block.exit() == Block.Exit.BRANCH) {
                hash = ((hash + block.fingerprint()) * MIX + block.constants()) * MIX;
            } else if (block.exit() == Block.Exit.SWITCH) {
                hash = (hash + block.variables()) * MIX;
            }
        }
        return hash;
    }
}
