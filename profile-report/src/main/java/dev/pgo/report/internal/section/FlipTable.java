package dev.pgo.report.internal.section;

import dev.pgo.diff.decisions.Flip;
import dev.pgo.diff.decisions.Flip.Choice;
import dev.pgo.diff.internal.flip.FlipGroup;
import dev.pgo.report.internal.document.Cell;
import dev.pgo.report.internal.document.Document;
import dev.pgo.report.internal.document.Table;
import dev.pgo.report.internal.document.Tone;
import dev.pgo.report.internal.words.Names;
import dev.pgo.report.internal.words.Numbers;
import java.util.List;
import java.util.function.Function;

/** A table of decisions, each with its place and the odds on both sides. */
record FlipTable(Document into, View view, String titleA, String titleB) {
    private static final int ROWS = 5;

    /** Adds the section of a diff. */
    static void addTo(Document into, List<Flip> flips, View view) {
        if (!view.first(flips, ROWS).isEmpty()) {
            into.heading(Numbers.plural(flips.size(), "decision") + " that would change, by a model of the compiler");
            new FlipTable(into, view, "In A", "In B").add(flips, ROWS);
        }
    }

    /** Adds the first flips, with one row for those of one cause. */
    void add(List<Flip> flips, int usual) {
        add(FlipGroup.of(flips), usual, group -> group, group -> "");
    }

    /** Adds the first items of a ranking, given the flips of each and the number of runs that have them. */
    <T> void add(List<T> ranked, int usual, Function<T, FlipGroup> flips, Function<T, String> runs) {
        into.table(view.table(ranked, usual, (item, row) -> fill(row, flips.apply(item), runs.apply(item))));
        List<T> shown = view.first(ranked, usual);
        if (!shown.isEmpty()) {
            into.sentence("The percentage on the left is the share of all counts that a decision affects.", Tone.QUIET);
        }
        if (shown.stream().anyMatch(item -> isNumbered(flips.apply(item).first()))) {
            into.sentence(FlipWords.PLACES, Tone.QUIET);
        }
    }

    private void fill(Table.Row row, FlipGroup group, String runs) {
        Flip flip = group.first();
        int more = group.flips().size() - 1;
        row.number("Affects", Numbers.finePercent(group.stake()))
                .number("Runs", runs)
                .method(flip.method())
                .under("Line", place(flip))
                .words(
                        "Decision",
                        FlipWords.kind(flip) + (more == 0 ? "" : ", and at " + Numbers.plural(more, "more call")))
                .words(titleA, Cell.of(FlipWords.full(flip, flip.inA()), FlipWords.brief(flip, flip.inA())))
                .under(titleB, Cell.of(FlipWords.full(flip, flip.inB()), FlipWords.brief(flip, flip.inB())))
                .quote(view.quote(flip.method(), flip.source(), flip.line()));
    }

    /** Returns whether a flip's row has a place that is known only by its number. */
    private static boolean isNumbered(Flip flip) {
        return flip.inB() instanceof Choice.Counter
                || flip.inB() instanceof Choice.Counters
                || !number(flip).isEmpty();
    }

    private static String number(Flip flip) {
        if (!flip.numbered() || flip.line() != 0 || flip.place() != null) {
            return "";
        }
        return switch (flip.kind()) {
            case RECEIVER -> "call #" + flip.offset();
            case VALUE -> "copy #" + flip.offset();
            case HOTNESS -> flip.offset() == 0 ? "" : "#" + flip.offset();
            default -> "";
        };
    }

    private static Cell place(Flip flip) {
        if (flip.place() != null) {
            return Cell.of(Names.place(flip.place()));
        } else if (!number(flip).isEmpty()) {
            return Cell.of(number(flip));
        }
        return flip.line() != 0 || flip.kind() == Flip.Kind.HOTNESS || isNumbered(flip)
                ? Cell.place(flip.source(), flip.line())
                : Cell.of("offset " + flip.offset());
    }
}
