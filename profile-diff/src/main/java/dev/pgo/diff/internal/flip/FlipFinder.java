package dev.pgo.diff.internal.flip;

import dev.pgo.diff.internal.score.Join;
import dev.pgo.diff.result.Flip;
import java.util.List;

/** Finds flips. */
public final class FlipFinder {
    private FlipFinder() {}

    public static List<Flip> find(Join join, boolean all) {
        return List.of();
    }
}
