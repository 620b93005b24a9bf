package dev.pgo.diff.result;

import dev.pgo.diff.match.Alignment;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.Site;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Both sides of one method, laid over each other. What a diff learns about a method beyond its change goes here. */
public final class MethodOverlay {
    private final MethodChange change;
    private final @Nullable Alignment alignment;
    private final List<SitePair> sites;

    /**
     * One site in both profiles.
     *
     * @param site as B has it, or as A does if B lacks it
     * @param a what it saw in A, under the names that those types have in B; null if A lacks the site
     * @param b what it saw in B; null if B lacks the site
     */
    public record SitePair(
            Site site, @Nullable Histogram a, @Nullable Histogram b) {}

    /** Use {@code ProfileDiff.overlay}. */
    public MethodOverlay(MethodChange change, @Nullable Alignment alignment, List<SitePair> sites) {
        this.change = change;
        this.alignment = alignment;
        this.sites = List.copyOf(sites);
    }

    /** Returns the change, which holds both records with their shapes and counts. */
    public MethodChange change() {
        return change;
    }

    /** Returns the map from A's blocks and edges to B's; null if the method has a record on one side only. */
    public @Nullable Alignment alignment() {
        return alignment;
    }

    /** Returns B's sites in their order, each with its partner, and then those that only A has. */
    public List<SitePair> sites() {
        return sites;
    }
}
