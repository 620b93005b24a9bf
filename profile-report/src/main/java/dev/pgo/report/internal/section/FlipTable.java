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

/** A table of decisions, each with its place and the odds on both sides. */
final class FlipTable {
    private static final int ROWS = 5;

    private final View view;
    private final Table table;
    private boolean numbered;

    FlipTable(View view, String titleA, String titleB) {
        this.view = view;
        table = new Table()
                .number("Affects")
                .number("Runs")
                .name("Method")
                .under("Line")
                .words("Decision")
                .words(titleA)
                .under(titleB)
                .quote("Source");
    }

    /** Adds the section of a diff. */
    static void addTo(Document into, List<Flip> flips, View view) {
        if (!view.first(flips, ROWS).isEmpty()) {
            into.heading(Numbers.plural(flips.size(), "decision") + " that would change, by a model of the compiler");
            new FlipTable(view, "In A", "In B").addRanking(into, flips, ROWS);
        }
    }

    /** Adds the first flips, with one row for those of one cause. */
    void addRanking(Document into, List<Flip> flips, int usual) {
        List<FlipGroup> groups = FlipGroup.of(flips);
        view.first(groups, usual).forEach(group -> add(group, ""));
        into.table(table);
        view.more(into, groups, usual);
        explain(into);
    }

    /** Explains the first column, and the numbered places if a row has any. */
    void explain(Document into) {
        if (!table.rows().isEmpty()) {
            into.sentence("The percentage on the left is the share of all counts that a decision affects.", Tone.QUIET);
        }
        if (numbered) {
            into.sentence(FlipWords.PLACES, Tone.QUIET);
        }
    }

    void add(Flip flip, String runs) {
        add(new FlipGroup(List.of(flip)), runs);
    }

    private void add(FlipGroup group, String runs) {
        Flip flip = group.first();
        int more = group.flips().size() - 1;
        numbered |= isNumbered(flip);
        table.row(
                Numbers.finePercent(group.stake()),
                runs,
                Cell.method(flip.method()),
                place(flip),
                FlipWords.kind(flip) + (more == 0 ? "" : ", and at " + Numbers.plural(more, "more call")),
                Cell.of(FlipWords.full(flip, flip.inA()), FlipWords.brief(flip, flip.inA())),
                Cell.of(FlipWords.full(flip, flip.inB()), FlipWords.brief(flip, flip.inB())),
                view.quote(flip.method(), flip.source(), flip.line()));
    }

    private static boolean isNumbered(Flip flip) {
        return flip.inB() instanceof Choice.Counter || flip.inB() instanceof Choice.Counters;
    }

    private static Cell place(Flip flip) {
        if (flip.place() != null) {
            return Cell.of(Names.place(flip.place()));
        }
        return flip.line() != 0 || flip.kind() == Flip.Kind.HOTNESS || isNumbered(flip)
                ? Cell.place(flip.source(), flip.line())
                : Cell.of("offset " + flip.offset());
    }

    Table table() {
        return table;
    }
}
