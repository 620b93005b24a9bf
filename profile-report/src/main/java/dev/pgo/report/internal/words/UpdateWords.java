package dev.pgo.report.internal.words;

import static dev.pgo.report.internal.words.Numbers.finePercent;

import dev.pgo.merge.hold.HoldAccount;
import dev.pgo.merge.hold.HoldAccount.Update;
import dev.pgo.merge.hold.HoldAccount.Update.Move;
import java.util.Objects;
import java.util.Optional;

/** Why a hold gives a method new counts. */
public final class UpdateWords {
    private UpdateWords() {}

    /** Returns a clause on the method. */
    public static String why(Update update, HoldAccount hold) {
        boolean sampled = hold.diff().b().header().toolchain().sampled();
        String other = Names.shortestMethod(update.other());
        return switch (update.reason()) {
            case EDITED -> "its code changed";
            case ADDED -> "new code";
            case DELETED -> "deleted";
            case RENAMED ->
                "same counts; "
                        + (other.isEmpty()
                                ? "what it calls was renamed"
                                : other.equals(Names.shortestMethod(update.name()))
                                        ? "its symbol changed"
                                        : "it was " + other);
            case REPLACED -> "the published counts were too few, or damaged";
            case RELOCATED -> "same counts; it moved in its source file";
            case MARKER -> "its hot or warm marker changed";
            case NEIGHBOUR -> "updated to agree with " + other;
            case COUNTS -> often("runs", Objects.requireNonNull(update.move()), sampled);
            case BRANCHES -> path(Objects.requireNonNull(update.move()), sampled);
            case SITES -> site(Objects.requireNonNull(update.move()), sampled);
        };
    }

    /** Code without samples may have run all the same. */
    private static String often(String verb, Move move, boolean sampled) {
        if (move.published() == 0 || move.fresh() == 0) {
            return (move.fresh() == 0 ? "no longer " : "now ") + verb + (sampled ? " often enough to be sampled" : "");
        }
        double ratio = move.fresh() / move.published();
        return verb + " " + (ratio >= 1 ? Numbers.brief(ratio) + "× as much" : finePercent(1 - ratio) + " less");
    }

    private static String path(Move move, boolean sampled) {
        String change = move.published() == 0 || move.fresh() == 0
                ? often("runs", move, sampled)
                : (move.fresh() > move.published() ? "rose" : "fell") + " from " + finePercent(move.published())
                        + " to " + finePercent(move.fresh()) + " of the method's counts";
        return line(move).orElse("one of its paths") + " " + change;
    }

    private static Optional<String> line(Move move) {
        String line =
                move.line() > 0 ? Integer.toString(move.line()) : move.place() == null ? "" : Names.place(move.place());
        return line.isEmpty() ? Optional.empty() : Optional.of("line " + line);
    }

    private static String site(Move move, boolean sampled) {
        String value = Names.shortType(Names.shortestMethod(move.value()));
        if (!move.share()) {
            return often("calls " + value, move, sampled);
        }
        // No function or type has a number for its name.
        boolean isSize = value.chars().allMatch(Character::isDigit);
        String place = "at " + line(move).orElse("one place");
        return finePercent(move.fresh())
                + (isSize ? " of the sizes " + place + " are " : " of the calls " + place + " go to ") + value
                + " (was " + finePercent(move.published()) + ")";
    }
}
