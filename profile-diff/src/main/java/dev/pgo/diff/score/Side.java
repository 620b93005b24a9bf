package dev.pgo.diff.score;

import dev.pgo.format.internal.derived.Unreachable;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Skipped;
import java.util.List;
import java.util.Optional;

/**
 * One of the two profiles.
 *
 * @param name for reports, usually the path
 * @param profile the profile itself
 * @param total the sum of all counters
 * @param methods how many records it has
 * @param withoutCounts how many of those have no counters at all, and so pair with nothing
 */
public record Side(String name, Profile profile, double total, int methods, int withoutCounts) {

    /** Why a profile has no counts. More may come. */
    public enum Emptiness {
        PHASE_NEVER_BEGAN,
        NO_METHODS,
        ALL_SKIPPED,
        NO_COUNTERS,
        ALL_ZERO
    }

    /** Returns where the counts came from. */
    public Header header() {
        return profile.header();
    }

    /** Returns the code that was not measured. */
    public List<Skipped> skipped() {
        return profile.skipped();
    }

    /** Returns the methods that have a count which no run could reach. */
    public List<String> unreachable() {
        return Unreachable.in(profile);
    }

    /** Returns why the profile has no counts, if it has none. */
    public Optional<Emptiness> emptiness() {
        if (total > 0) {
            return Optional.empty();
        }
        if (header().phases().size() == 1 && !header().phases().get(0).began()) {
            return Optional.of(Emptiness.PHASE_NEVER_BEGAN);
        }
        if (methods == 0) {
            return Optional.of(skipped().isEmpty() ? Emptiness.NO_METHODS : Emptiness.ALL_SKIPPED);
        }
        return Optional.of(withoutCounts == methods ? Emptiness.NO_COUNTERS : Emptiness.ALL_ZERO);
    }

    /** Returns whether the profile has no counts, which makes every overlap 0. */
    public boolean isEmpty() {
        return total == 0;
    }
}
