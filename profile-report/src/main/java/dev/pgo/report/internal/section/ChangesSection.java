package dev.pgo.report.internal.section;

import static dev.pgo.report.internal.words.Numbers.finePercent;
import static dev.pgo.report.internal.words.Numbers.percent;

import dev.pgo.diff.ProfileDiff;
import dev.pgo.diff.internal.score.Finding;
import dev.pgo.diff.match.Status;
import dev.pgo.diff.score.Cause;
import dev.pgo.diff.score.MethodChange;
import dev.pgo.report.internal.document.Cell;
import dev.pgo.report.internal.document.Document;
import dev.pgo.report.internal.document.Table;
import dev.pgo.report.internal.document.Tone;
import dev.pgo.report.internal.words.CodeWords;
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
        List<Finding> findings = diff.details().findings();
        List<Finding> shown = view.first(findings, ROWS);
        boolean aligned = shown.stream().anyMatch(finding -> finding.alignedDistance() != finding.distance());
        Table table = new Table()
                .number("Aligned")
                .number("Gap")
                .number("Of A")
                .number("Of B")
                .name("Method")
                .name("Line")
                .words("Cause")
                .quote("Source");
        int decimals = diff.changes().isEmpty()
                ? 1
                : Numbers.decimalsFor(Math.min(0.5, diff.changes().get(0).distance()));
        for (Finding finding : shown) {
            MethodChange change = finding.change();
            table.row(
                    aligned ? percent(finding.alignedDistance(), decimals) : "",
                    percent(finding.distance(), decimals),
                    share(change, finding.shareA(), decimals),
                    share(change, finding.shareB(), decimals),
                    Cell.method(change.name()),
                    Cell.place(change.source(), change.line()),
                    cause(finding),
                    view.quote(change.name(), change.source(), change.line()));
        }
        into.section("Methods that account for the " + finePercent(1 - diff.overlap()) + " gap", table);
        view.more(into, findings, ROWS);
        if (!shown.isEmpty()) {
            into.sentence(
                    "Gap is the overlap that a method costs; Of A and Of B are its shares of the counts."
                            + (aligned
                                    ? " Aligned is the gap that remains with its old and new code laid over each other."
                                    : ""),
                    Tone.QUIET);
        }
    }

    private static String share(MethodChange change, double share, int decimals) {
        return change.cause() == Cause.NOT_MEASURED && share == 0 ? "?" : percent(share, decimals);
    }

    /** Returns why a method differs, with its old name or the change to its code where there is one. */
    private static String cause(Finding finding) {
        MethodChange change = finding.change();
        if (!finding.parts().isEmpty()) {
            return moved(finding, Status.ONLY_IN_B, "code moved into ")
                    + (finding.parts().stream()
                                            .map(MethodChange::status)
                                            .distinct()
                                            .count()
                                    > 1
                            ? "; "
                            : "")
                    + moved(finding, Status.ONLY_IN_A, "took in the code of ");
        }
        String cause = switch (change.cause()) {
            case SAME_COUNTS -> "same counts; others moved";
            case RAN_MORE, RAN_LESS -> change.cause().words() + entries(finding.entriesRatio());
            default -> change.cause().words();
        };
        if (change.status() == Status.RENAMED && change.a() != null) {
            String before = change.a().name();
            cause = Names.renaming(before, change.name());
        }
        return change.codeChange() == null ? cause : cause + ": " + CodeWords.edit(change.codeChange());
    }

    private static String moved(Finding finding, Status side, String words) {
        List<String> names = finding.parts().stream()
                .filter(part -> part.status() == side)
                .map(MethodChange::name)
                .toList();
        return names.isEmpty() ? "" : words + CodeWords.some(names);
    }

    /** A share says nothing of how often a method ran, so that is given beside it. */
    private static String entries(double ratio) {
        return Double.isNaN(ratio) ? "" : "; " + Numbers.brief(ratio) + "× the calls";
    }
}
