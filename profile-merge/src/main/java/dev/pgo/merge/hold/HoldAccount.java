package dev.pgo.merge.hold;

import dev.pgo.diff.ProfileDiff;
import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.Place;
import dev.pgo.format.model.Profile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What holding a published profile did to a fresh merge or blend.
 *
 * @param published the published profile's name
 * @param held how many methods keep their published counts, renamed ones included
 * @param updates every way in which the result differs from the published profile, largest share first
 * @param waiting the held methods that have moved on the newest day, and will be taken if more days agree. A move's fresh
 *     figure is that of the newest day
 * @param unseen the held methods of programs that have no file on the newest day
 * @param overlap the aligned overlap of the result with the fresh profile
 * @param diff of the published profile, A, with the fresh one, B
 * @param scale the factor that brings fresh counts to the size of the published ones
 * @param tolerance by which both the noise and the size that matters were multiplied
 * @param rewritten whether the published file keeps its counts but not its bytes, which the newest compiler cannot read
 */
public record HoldAccount(
        String published,
        int held,
        List<Update> updates,
        List<Update> waiting,
        Unseen unseen,
        double overlap,
        ProfileDiff diff,
        double scale,
        Noise noise,
        double tolerance,
        boolean rewritten) {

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

    /**
     * What was known of the noise.
     *
     * @param observations how many days, or groups of inputs, it was measured on. With fewer than 2 it is assumed
     * @param daily whether they were days
     * @param typical the relative standard deviation of a hot method's counts from one of them to the next
     */
    public record Noise(int observations, boolean daily, double typical) {}

    /**
     * Published records that the newest day says nothing of.
     *
     * @param share of the published counts
     */
    public record Unseen(int methods, double share) {}

    /** Copies the lists. */
    public HoldAccount {
        updates = List.copyOf(updates);
        waiting = List.copyOf(waiting);
    }

    /** Returns whether the result is the published profile itself. */
    public boolean unchanged() {
        return updates.isEmpty();
    }

    /** Returns this account for a file that is {@linkplain #rewritten() rewritten}. */
    public HoldAccount asRewritten() {
        return new HoldAccount(published, held, updates, waiting, unseen, overlap, diff, scale, noise, tolerance, true);
    }

    /** Returns the aligned overlap of the published profile with the fresh one. */
    public double publishedOverlap() {
        return diff.alignedOverlap();
    }

    /**
     * Compares the published profile with the result of the hold, which is what builds will notice. Each side's {@link
     * Header#runsWorth()} is its size on the published scale, so that a held method has the same counts per run in both.
     */
    public ProfileDiff diffWith(Profile result) {
        double lift = unchanged()
                ? 1
                : result.header().runsWorth() / (diff.b().header().runsWorth() * scale);
        return ProfileDiff.of(worth(published, diff.a().profile(), 1), worth("result", result, lift > 0 ? lift : 1));
    }

    private static ProfileSource worth(String name, Profile profile, double runs) {
        return ProfileSource.of(
                name,
                profile.withHeader(profile.header().toBuilder().scaledRuns(runs).build()));
    }
}
