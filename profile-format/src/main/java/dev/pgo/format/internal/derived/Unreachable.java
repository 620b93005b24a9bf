package dev.pgo.format.internal.derived;

import dev.pgo.format.model.Chunk;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.Profile;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds counts that no run could reach, which come from a damaged file or a counter that went below zero. One of them
 * outweighs all the rest of a profile.
 */
public final class Unreachable {
    // LLVM's own bound: a block that took a nanosecond would have to run for two years.
    private static final int BITS_PER_RUN = 56;

    private Unreachable() {}

    /** Returns the names of the methods that have such a count. */
    public static List<String> in(Profile profile) {
        int bits = bits(profile.header());
        List<String> names = new ArrayList<>();
        for (Chunk chunk : profile.chunks()) {
            if (chunk.unionOfBits() >>> bits != 0) {
                for (MethodProfile method : chunk.methods()) {
                    if (!without(method, bits).equals(method)) {
                        names.add(method.name());
                    }
                }
            }
        }
        return names;
    }

    /** Returns the profile with 1 in place of each such count: all that is known is that the code may have run. */
    public static Profile without(Profile profile) {
        int bits = bits(profile.header());
        return in(profile).isEmpty() ? profile : profile.map(method -> without(method, bits));
    }

    private static int bits(Header header) {
        int forRuns = Math.getExponent(Math.max(1, header.runsWorth()));
        return Math.min(Long.SIZE - 1, BITS_PER_RUN + forRuns);
    }

    private static MethodProfile without(MethodProfile method, int bits) {
        return method.map(layer -> layer.map(count -> count >>> bits == 0 ? count : 1));
    }
}
