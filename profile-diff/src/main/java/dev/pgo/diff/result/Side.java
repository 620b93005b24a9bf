package dev.pgo.diff.result;

import dev.pgo.format.model.Header;
import dev.pgo.format.model.Skipped;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One of the two profiles.
 *
 * @param name for reports, usually the path
 * @param header where the counts came from
 * @param total the sum of all counters
 * @param methods how many records it has
 * @param withoutCounts how many of those have no counters at all, and so pair with nothing
 * @param skipped the code that was not measured
 * @param emptyReason why it has no counts, as a clause such as {@code "none of its 12 methods ran"}; null if it has some
 */
public record Side(
        String name,
        Header header,
        double total,
        int methods,
        int withoutCounts,
        List<Skipped> skipped,
        @Nullable String emptyReason) {

    /** Returns whether the profile has no counts, which makes every overlap 0. */
    public boolean isEmpty() {
        return emptyReason != null;
    }
}
