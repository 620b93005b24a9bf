package dev.pgo.report.internal.section;

import dev.pgo.diff.result.Flip;
import dev.pgo.report.internal.document.Cell;
import dev.pgo.report.internal.document.Table;
import dev.pgo.report.internal.words.Names;
import dev.pgo.report.internal.words.Numbers;

/** A table of decisions, each with its place and the odds on both sides. */
final class FlipTable {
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

    void add(Flip flip, String runs) {
        String place = Names.place(flip.source(), flip.line());
        boolean byOffset = flip.line() == 0 && flip.kind() != Flip.Kind.HOTNESS;
        table.row(
                Numbers.finePercent(flip.stake()),
                runs,
                Cell.method(flip.method()),
                byOffset ? "offset " + flip.offset() : place,
                flip.kind() == Flip.Kind.NEVER_TAKEN
                        ? "never taken"
                        : flip.kind().label(),
                Cell.of(flip.a(), Names.withoutPackages(flip.a())),
                Cell.of(flip.b(), Names.withoutPackages(flip.b())),
                view.quote(flip.method(), flip.source(), flip.line()));
    }

    Table table() {
        return table;
    }
}
