package dev.pgo.report.internal.section;

import static dev.pgo.report.internal.words.Numbers.finePercent;
import static dev.pgo.report.internal.words.Numbers.plural;

import dev.pgo.format.model.Header;
import dev.pgo.merge.MergeResult;
import dev.pgo.merge.hold.HoldAccount;
import dev.pgo.merge.hold.Update;
import dev.pgo.merge.hold.Update.Move;
import dev.pgo.merge.hold.Update.Reason;
import dev.pgo.report.internal.document.Cell;
import dev.pgo.report.internal.document.Document;
import dev.pgo.report.internal.document.Table;
import dev.pgo.report.internal.document.Tone;
import dev.pgo.report.internal.words.Names;
import dev.pgo.report.internal.words.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The account of {@code pgo merge --hold}. */
public final class HoldSections {
    private static final int UPDATES = 15;

    private HoldSections() {}

    /** Returns the whole account. */
    public static Document report(MergeResult result, View view) {
        Document into = new Document();
        HoldAccount hold = result.hold();
        Header fresh = result.fresh().header();
        String made = "The fresh profile is a " + fresh.recipe() + ", from "
                + plural(fresh.inputs().size(), "input") + ". ";
        if (hold == null) {
            into.verdict("Nothing is published yet, so every record is fresh.", Tone.PLAIN);
            into.sentence(made.strip(), Tone.QUIET);
            return into;
        }
        verdict(into, hold);
        Table table =
                new Table().number("Published").number("Fresh").name("Method").words("Why");
        for (Update update : view.first(hold.updates(), UPDATES)) {
            table.row(
                    update.reason() == Reason.ADDED ? "" : finePercent(update.publishedShare()),
                    update.reason() == Reason.DELETED ? "" : finePercent(update.freshShare()),
                    Cell.method(update.name()),
                    why(update));
        }
        into.section("Records that changed, with their share of the counts", table);
        view.more(into, hold.updates(), UPDATES);
        Table waiting = new Table().name("Method").words("On the newest day");
        view.first(hold.waiting(), UPDATES).forEach(update -> waiting.row(Cell.method(update.name()), why(update)));
        into.section("Moved, and waiting for more days", waiting);
        view.more(into, hold.waiting(), UPDATES);
        if (hold.unseen().methods() > 0) {
            into.sentence(
                    plural(hold.unseen().methods(), "method keeps its record", "methods keep their records") + ", with "
                            + finePercent(hold.unseen().share())
                            + " of the counts, because a program or library has no file on the newest day.",
                    Tone.NOTABLE);
        }
        into.sentence(made + noise(hold), Tone.QUIET);
        return into;
    }

    private static void verdict(Document into, HoldAccount hold) {
        String overlap = "overlaps the fresh profile " + finePercent(hold.overlap());
        if (hold.unchanged() && !hold.waiting().isEmpty()) {
            into.verdict(
                    hold.published() + " stays as it is for now. "
                            + plural(hold.waiting().size(), "method has moved and is", "methods have moved and are")
                            + " waiting for more days.",
                    Tone.NOTABLE);
            return;
        }
        if (hold.unchanged()) {
            into.verdict(
                    "Nothing to update: every method keeps its record from " + hold.published() + ", which " + overlap
                            + ".",
                    Tone.GOOD);
            return;
        }
        List<String> parts = new ArrayList<>();
        int moved = hold.count(Reason.COUNTS) + hold.count(Reason.BRANCHES) + hold.count(Reason.SITES);
        part(parts, moved, "moved");
        part(parts, hold.count(Reason.REPLACED), "replaced");
        part(parts, hold.count(Reason.RELOCATED), "moved in the source");
        part(parts, hold.count(Reason.MARKER), "with another marker");
        part(parts, hold.count(Reason.NEIGHBOUR), "taken with another");
        part(parts, hold.count(Reason.EDITED), "edited");
        part(parts, hold.count(Reason.ADDED), "added");
        part(parts, hold.count(Reason.DELETED), "deleted");
        part(parts, hold.count(Reason.RENAMED), "renamed");
        into.verdict(
                plural(hold.updates().size(), "record differs", "records differ") + " from " + hold.published() + ": "
                        + String.join(", ", parts) + ". "
                        + plural(hold.held(), "method keeps its", "methods keep their")
                        + " counts. The result " + overlap + "; before, it was " + finePercent(hold.publishedOverlap())
                        + ".",
                Tone.NOTABLE);
    }

    private static void part(List<String> parts, int count, String what) {
        if (count > 0) {
            parts.add(Numbers.count(count) + " " + what);
        }
    }

    private static String noise(HoldAccount hold) {
        HoldAccount.Noise noise = hold.noise();
        String tolerance = hold.tolerance() == 1 ? "" : " The tolerance is " + Numbers.brief(hold.tolerance()) + ".";
        if (noise.observations() < 2) {
            return "One input cannot show noise, so a typical amount is assumed." + tolerance;
        }
        return "Noise, over "
                + plural(
                        noise.observations(),
                        noise.daily() ? "day" : "input or group",
                        noise.daily() ? "days" : "inputs or groups of them")
                + ": a hot method's counts typically vary by " + Numbers.percent(noise.typical()) + "." + tolerance;
    }

    /** Returns why a record is not the published one. */
    public static String why(Update update) {
        String other = Names.shortestMethod(update.other());
        return switch (update.reason()) {
            case EDITED -> "its code changed";
            case ADDED -> "new code";
            case DELETED -> "deleted";
            case RENAMED ->
                other.isEmpty()
                        ? "held; what it calls was renamed"
                        : other.equals(Names.shortestMethod(update.name()))
                                ? "held under its new symbol"
                                : "held; it was " + other;
            case REPLACED -> "the published counts were too few, or damaged";
            case RELOCATED -> "held; it moved in its source file";
            case MARKER -> "its hot or warm marker changed";
            case NEIGHBOUR -> "to stay consistent with " + other;
            case COUNTS -> volume("runs", "running", Objects.requireNonNull(update.move()));
            case BRANCHES, SITES -> inside(update.reason(), Objects.requireNonNull(update.move()));
        };
    }

    private static String volume(String verb, String doing, Move move) {
        if (move.published() == 0 || move.fresh() == 0) {
            return (move.fresh() == 0 ? "stopped " : "started ") + doing;
        }
        return verb + " " + Numbers.brief(move.fresh() / move.published()) + "x as much";
    }

    private static String inside(Reason reason, Move move) {
        String value = Names.shortType(Names.shortestMethod(move.value()));
        if (!move.share()) {
            return volume("calls " + value, "calling " + value, move);
        }
        String place = move.line() > 0 ? "line " + move.line() : move.offset() < 0 ? "" : "#" + move.offset();
        String shares = " went from " + finePercent(move.published()) + " to " + finePercent(move.fresh());
        if (reason == Reason.SITES) {
            return value + shares + " of the site" + (place.isEmpty() ? "" : " at " + place);
        }
        String counter = place.isEmpty() ? "a branch" : move.line() > 0 ? place : "counter " + place;
        return counter + shares + " of its counts";
    }
}
