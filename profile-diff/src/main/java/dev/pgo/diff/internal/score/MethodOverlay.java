package dev.pgo.diff.internal.score;

import dev.pgo.diff.internal.match.Alignment;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.Site;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Both sides of one method, laid over each other.
 *
 * @param a the counts in A, of the flow graph if the code is known; null if A lacks the method
 * @param b likewise
 * @param alignment from A's blocks and edges to B's; null if the method has a record on one side only
 * @param sites B's sites in their order, each with its partner, and then those that only A has
 */
public record MethodOverlay(
        @Nullable Counts a, @Nullable Counts b, @Nullable Alignment alignment, List<SitePair> sites) {
    /**
     * One site in both profiles.
     *
     * @param site as B has it, or as A does if B lacks it
     * @param a what it saw in A, under the names that those types have in B; null if A lacks the site
     * @param b what it saw in B; null if B lacks the site
     */
    public record SitePair(
            Site site, @Nullable Histogram a, @Nullable Histogram b) {}
}
