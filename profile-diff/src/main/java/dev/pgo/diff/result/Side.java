package dev.pgo.diff.result;

import dev.pgo.format.model.Header;
import dev.pgo.format.model.Skipped;
import java.util.List;
import java.util.Optional;

/**
 * One of the two profiles.
 *
 * @param name for reports, usually the path
 * @param header where the counts came from
 * @param total the sum of all counters
 * @param methods how many records it has
 * @param withoutCounts how many of those have no counters at all, and so pair with nothing
 * @param skipped the code that was not measured
 */
public record Side(String name, Header header, double total, int methods, int withoutCounts, List<Skipped> skipped) {

    /** Why a profile has no counts. More may come. */
    public enum Emptiness {
        PHASE_NEVER_BEGAN,
        NO_METHODS,
        ALL_SKIPPED,
        NO_COUNTERS,
        ALL_ZERO
    }

    /** Returns why the profile has no counts, if it has none. */
    public Optional<Emptiness> emptiness() {
        if (total > 0) {
            return Optional.empty();
        }
        if (header.phases().size() == 1 && !header.phases().get(0).began()) {
            return Optional.of(Emptiness.PHASE_NEVER_BEGAN);
        }
        if (methods == 0) {
            return Optional.of(skipped.isEmpty() ? Emptiness.NO_METHODS : Emptiness.ALL_SKIPPED);
        }
        return Optional.of(withoutCounts == methods ? Emptiness.NO_COUNTERS : Emptiness.ALL_ZERO);
    }

    /** Returns whether the profile has no counts, which makes every overlap 0. */
    public boolean isEmpty() {
        return total == 0;
    }
}
