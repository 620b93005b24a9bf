package dev.pgo.merge.internal.hold;

import dev.pgo.format.internal.place.Places;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.merge.hold.HoldAccount.Update;
import dev.pgo.merge.hold.HoldAccount.Update.Reason;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One method's two records, of which either may be missing, and what the rules have decided about them. */
final class Pair {
    /** What moved in a method. */
    record Moved(Reason reason, Update.Move move) {}

    /** The published record, with the names of the fresh profile. */
    final @Nullable MethodProfile published;

    final @Nullable MethodProfile fresh;

    // The sums of their counters.
    final double totalBefore;
    final double totalAfter;

    /** The first is how much the method ran. There are none while it is too cold to be followed. */
    List<Figure> figures = List.of();

    /** Its published name if it was renamed, or the method that drew it along. */
    String other = "";

    /** Whether the fresh profile has another record of this name, as it has of {@code main} with two programs. */
    boolean hasNamesake;

    /** Whether a program that has no file in the window has this record, perhaps through a shared library. */
    boolean inAbsentProgram;

    /** A move that the window's days do not agree on yet. */
    @Nullable
    Moved waiting;

    private final MethodShape shape;
    private @Nullable Reason reason;
    private Update.@Nullable Move move;
    private boolean kept;

    Pair(@Nullable MethodProfile published, @Nullable MethodProfile fresh) {
        this.published = published;
        this.fresh = fresh;
        totalBefore = published == null ? 0 : published.counts().total();
        totalAfter = fresh == null ? 0 : fresh.counts().total();
        MethodShape newest =
                Objects.requireNonNull(fresh != null ? fresh : published).shape();
        shape = published != null && Places.in(newest) ? Places.widened(newest, published.shape()) : newest;
    }

    /** Returns the newest shape. One of places also has those that only the published record lists. */
    MethodShape shape() {
        return shape;
    }

    Counts before() {
        return published != null ? published.counts() : Counts.zero(shape());
    }

    Counts after() {
        return fresh != null ? fresh.counts() : Counts.zero(shape());
    }

    /** Returns why the result does not have the published record, or null if it does. */
    @Nullable
    Reason reason() {
        return reason;
    }

    Update.@Nullable Move move() {
        return move;
    }

    /** Returns whether the published counts stand so far. */
    boolean isHeld() {
        return reason == null || reason == Reason.RENAMED;
    }

    /** Returns whether no rule has decided yet. The first that does has the last word. */
    boolean isOpen() {
        return isHeld() && !kept;
    }

    /** Decides that the published record gives way. */
    void take(Reason why) {
        reason = isOpen() ? why : reason;
    }

    void take(Moved moved) {
        move = isOpen() ? moved.move : move;
        take(moved.reason);
    }

    void drawAlong(Pair cause) {
        other = isOpen() ? cause.shape().name() : other;
        take(Reason.NEIGHBOUR);
    }

    /** Decides that the published record stays, since the fresh profile says nothing of it. */
    void keep() {
        kept = isHeld();
    }

    boolean isKept() {
        return kept;
    }
}
