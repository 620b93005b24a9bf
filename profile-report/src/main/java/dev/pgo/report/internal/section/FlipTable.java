package dev.pgo.report.internal.section;

import dev.pgo.diff.decisions.Choice;
import dev.pgo.diff.decisions.Flip;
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

    FlipTable(View view, String titleA, String titleB) {
        this.view = view;
        table = new Table()
                .number("Stake")
                .number("Runs")
                .name("Method")
                .under("Line")
                .words("Decision")
                .words(titleA)
                .under(titleB)
                .quote("Source");
    }

    /** Adds the section of a diff, with one row for the flips of one cause. */
    static void addTo(Document into, List<Flip> flips, View view) {
        FlipTable rows = new FlipTable(view, "In A", "In B");
        List<FlipGroup> groups = FlipGroup.of(flips);
        for (FlipGroup group : view.first(groups, ROWS)) {
            rows.add(group, "");
        }
        into.section("Decisions that would flip, by a model of the compiler", rows.table);
        view.more(into, groups, ROWS);
        if (!rows.table.rows().isEmpty()) {
            into.sentence("Stake is the share of all counts that went another way.", Tone.QUIET);
        }
    }

    void add(Flip flip, String runs) {
        add(new FlipGroup(List.of(flip)), runs);
    }

    private void add(FlipGroup group, String runs) {
        Flip flip = group.first();
        int more = group.flips().size() - 1;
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

    private static String place(Flip flip) {
        boolean isWhole = flip.kind() == Flip.Kind.HOTNESS
                || flip.inB() instanceof Choice.Counter
                || flip.inB() instanceof Choice.Counters;
        return flip.line() != 0 || isWhole ? Names.place(flip.source(), flip.line()) : "offset " + flip.offset();
    }

    Table table() {
        return table;
    }
}
