package dev.pgo.merge.internal.hold;

import dev.pgo.format.model.Counts;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.merge.hold.Update;
import dev.pgo.merge.hold.Update.Reason;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One method's two records, of which either may be missing, and what has been decided about them. */
final class Pair {
    /** The published record, with the names of the fresh profile. */
    final @Nullable MethodProfile published;

    final @Nullable MethodProfile fresh;
    final List<Figure> figures = new ArrayList<>();

    @Nullable
    Reason reason;

    /** Whether the fresh profile says that it could not measure the method. */
    boolean unmeasured;

    String other = "";
    Update.@Nullable Move move;

    Pair(@Nullable MethodProfile published, @Nullable MethodProfile fresh) {
        this.published = published;
        this.fresh = fresh;
    }

    /** Returns the newest shape. */
    MethodShape shape() {
        return Objects.requireNonNull(fresh != null ? fresh : published).shape();
    }

    Counts before() {
        return published != null ? published.counts() : Counts.zero(shape());
    }

    Counts after() {
        return fresh != null ? fresh.counts() : Counts.zero(shape());
    }

    /** Returns whether the published counts stand so far. */
    boolean isHeld() {
        return reason == null || reason == Reason.RENAMED;
    }

    /** Returns whether the published counts stand so far, and could still give way. */
    boolean isOpen() {
        return isHeld() && !unmeasured;
    }

    /** Returns the figure for how much the method ran, which is always the first. */
    Figure volume() {
        return figures.get(0);
    }

    void drawAlong(Pair cause) {
        reason = Reason.NEIGHBOUR;
        other = cause.shape().name();
    }
}
