package dev.pgo.merge.hold;

import dev.pgo.format.model.Place;
import org.jspecify.annotations.Nullable;

/**
 * A method whose record in the result of a hold is not the published one.
 *
 * @param name its newest name
 * @param publishedShare its share of the published profile's counts
 * @param freshShare its share of the fresh profile's counts
 * @param other its published name if it was renamed, the method that drew it along for {@link Reason#NEIGHBOUR}, and
 *     otherwise empty
 * @param move what moved most, for {@link Reason#COUNTS}, {@link Reason#BRANCHES} and {@link Reason#SITES}
 */
public record Update(
        String name,
        Reason reason,
        double publishedShare,
        double freshShare,
        String other,
        @Nullable Move move) {

    /** Why a record is not the published one. */
    public enum Reason {
        /** Its code changed. */
        EDITED,
        /** Its code is new. */
        ADDED,
        /** Its code is gone, and so is its record. */
        DELETED,
        /** It has its published counts, under a new name or with new names in its sites. */
        RENAMED,
        /** It runs more or less than it did. */
        COUNTS,
        /** The published profile was too thin to hold, or the record had a count that no run could reach. */
        REPLACED,
        /** It has its published counts, but stands elsewhere in its source, which its compiler checks. */
        RELOCATED,
        /** Its counters moved against each other. */
        BRANCHES,
        /** One of its sites sees other types, targets or values. */
        SITES,
        /** It gained or lost LLVM's marker for a hot or warm function. */
        MARKER,
        /** Its published record would contradict that of a caller, a callee or a class that was taken. */
        NEIGHBOUR
    }

    /**
     * One figure of a method, before and after. A counter is given as a share of its method, and a value as a share of
     * its site. A whole method or a sampled call is given as a count, on the published profile's scale.
     *
     * @param offset of the block or site; -1 for a whole method or an edge
     * @param line in the source, or 0
     * @param place in a sample profile, which has no lines of the source; otherwise null
     * @param value the type, target or number, at a site; otherwise empty
     * @param share whether the figures are shares
     * @param noise the factor by which noise alone could have moved it
     * @param observations the days, or groups of inputs, that the fresh figure rests on
     * @param agreeing how many of those are nearer to the fresh figure than to the published one
     */
    public record Move(
            int offset,
            int line,
            @Nullable Place place,
            String value,
            boolean share,
            double published,
            double fresh,
            double noise,
            int observations,
            int agreeing) {}
}
