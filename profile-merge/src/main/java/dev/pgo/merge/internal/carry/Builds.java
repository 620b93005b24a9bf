package dev.pgo.merge.internal.carry;

import dev.pgo.format.model.Chunk;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Sorts profiles into builds by their content. Profiles are of one build when they agree on every unit of code that
 * both have. A unit is a JVM class, whose methods are all listed once it is loaded, and elsewhere a single method.
 */
public final class Builds {
    // Enough for a roll-out that interleaves its builds. A build that returns later only costs another alignment.
    private static final int OPEN = 8;
    private static final long MIX = 0x9e3779b97f4a7c15L;

    private final Map<String, Integer> units = new HashMap<>();
    // For each of the latest builds, the version of each unit, or 0 where it has not been seen.
    private final List<long[]> open = new ArrayList<>();
    private int closed;

    /**
     * Returns a profile's build. Given profiles newest first, the lowest build that has a unit has its newest version.
     */
    public int assign(Profile profile) {
        long[] versions = versions(profile);
        open.replaceAll(build -> build.length < versions.length ? Arrays.copyOf(build, versions.length) : build);
        for (int i = 0; i < open.size(); i++) {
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

    private long[] versions(Profile profile) {
        boolean byClass = profile.header().toolchain().equals(Toolchain.JVM);
        long[] versions = new long[units.size()];
        for (Chunk chunk : profile.chunks()) {
            for (MethodShape shape : chunk.shapes()) {
                int unit = units.computeIfAbsent(byClass ? classOf(shape.name()) : shape.name(), name -> units.size());
                if (unit == versions.length) {
                    versions = Arrays.copyOf(versions, 2 * unit + 1);
                }
                long hash = (versions[unit] + shape.name().hashCode()) * MIX + shape.schema();
                hash = (hash ^ (hash >>> 29)) * MIX + shape.valueCount();
                versions[unit] = hash == 0 ? 1 : hash;
            }
        }
        return Arrays.copyOf(versions, units.size());
    }

    /** Returns the class in a JVM method's name. Descriptors have no dots. */
    static String classOf(String method) {
        return method.substring(0, Math.max(0, method.lastIndexOf('.')));
    }
}
