package dev.pgo.report.internal.section;

import static dev.pgo.report.internal.words.Numbers.finePercent;
import static dev.pgo.report.internal.words.Numbers.percent;

import dev.pgo.diff.ProfileDiff;
import dev.pgo.diff.match.Status;
import dev.pgo.diff.result.Cause;
import dev.pgo.diff.result.MethodChange;
import dev.pgo.report.internal.document.Cell;
import dev.pgo.report.internal.document.Document;
import dev.pgo.report.internal.document.Table;
import dev.pgo.report.internal.document.Tone;
import dev.pgo.report.internal.words.Names;
import dev.pgo.report.internal.words.Numbers;
import java.util.List;

/** The methods that account for the gap between two profiles, each with its cause. */
record ChangesSection(Document into, ProfileDiff diff, View view) {
    private static final int ROWS = 8;

    void add() {
        if (diff.a().isEmpty() || diff.b().isEmpty()) {
            return;
        }
        Table table = new Table()
                .number("Gap")
                .number("Aligned")
                .number("Of A")
                .number("Of B")
                .name("Method")
                .name("Line")
                .words("Cause")
                .quote("Source");
        int decimals = diff.changes().isEmpty()
                ? 1
                : Numbers.decimalsFor(Math.min(0.5, diff.changes().get(0).distance()));
        for (MethodChange change : view.first(diff.changes(), ROWS)) {
            table.row(
                    percent(change.distance(), decimals),
                    change.status() == Status.SKEWED || change.status() == Status.RENAMED
                            ? percent(change.alignedDistance(), decimals)
                            : "",
                    share(change, change.shareA(), decimals),
                    share(change, change.shareB(), decimals),
                    Cell.method(change.name()),
                    Cell.place(change.source(), change.line()),
                    cause(change),
                    view.quote(change.name(), change.source(), change.line()));
        }
        into.section("Methods that account for the " + finePercent(1 - diff.overlap()) + " gap", table);
        view.more(into, diff.changes(), ROWS);
    }

    private static String share(MethodChange change, double share, int decimals) {
        return change.cause() == Cause.NOT_MEASURED && share == 0 ? "?" : percent(share, decimals);
    }

    /** Returns why a method differs, with its old name or the change to its code where there is one. */
    private static Cell cause(MethodChange change) {
        String cause = change.cause().words() + (change.cause() == Cause.SAME_COUNTS ? "; others moved" : "");
        if (change.status() == Status.RENAMED && change.a() != null) {
            String before = change.a().name();
            String from = withoutSignature(before).equals(withoutSignature(change.name()))
                    ? "signature changed"
                    : "renamed from " + Names.shortMethod(before);
            cause = change.cause() == Cause.RENAMED || change.cause() == Cause.CODE_CHANGED
                    ? from
                    : from + ", " + cause;
        }
        if (change.codeChange() == null) {
            return Cell.of(cause);
        }
        String how = change.codeChange().summary();
        int comma = how.indexOf(',');
        String full = cause + ": " + how;
        return new Cell(
                List.of(full, full, comma < 0 ? full : cause + ": " + how.substring(0, comma)), Tone.PLAIN, null);
    }

    private static String withoutSignature(String method) {
        return method.substring(0, method.indexOf('(') < 0 ? method.length() : method.indexOf('('));
    }
}
