package dev.pgo.report.internal.section;

import static dev.pgo.report.internal.words.Numbers.finePercent;
import static dev.pgo.report.internal.words.Numbers.percent;
import static java.util.Comparator.comparingDouble;

import dev.pgo.diff.ProfileDiff;
import dev.pgo.diff.internal.calls.CallChange;
import dev.pgo.diff.internal.score.Finding;
import dev.pgo.diff.score.Cause;
import dev.pgo.diff.score.MethodChange;
import dev.pgo.diff.score.MethodChange.CodeChange;
import dev.pgo.diff.score.Status;
import dev.pgo.report.internal.document.Cell;
import dev.pgo.report.internal.document.Document;
import dev.pgo.report.internal.document.Table;
import dev.pgo.report.internal.words.CauseWords;
import dev.pgo.report.internal.words.CodeWords;
import dev.pgo.report.internal.words.Names;
import dev.pgo.report.internal.words.Numbers;
import java.util.List;

/** The methods that account for the gap between two profiles, each with its cause. */
record ChangesSection(Document into, ProfileDiff diff, View view) {
    private static final int ROWS = 8;

    /** Returns whether laying old and new code over each other gives another overlap. */
    static boolean isRealigned(ProfileDiff diff) {
        return !finePercent(diff.alignedOverlap()).equals(finePercent(diff.overlap()));
    }

    /** Returns the methods whose code changed, the hottest first. */
    static List<MethodChange> edited(ProfileDiff diff) {
        return diff.methods().stream()
                .filter(change -> change.status() == Status.SKEWED)
                .sorted(comparingDouble(change -> -change.distance()))
                .toList();
    }

    /** Adds the methods that behave differently. An edit that changed nothing else comes last. */
    void add() {
        boolean realigned = isRealigned(diff);
        int decimals = decimals();
        Table table = view.table(diff.details().findings(), ROWS, (finding, row) -> {
            row.number("Gap", percent(finding.alignedDistance(), decimals))
                    .number("Unaligned", realigned ? percent(finding.distance(), decimals) : "");
            fill(row, finding.change(), finding.shareA(), finding.shareB(), cause(finding));
        });
        into.section(
                gap(diff.alignedOverlap()) + (realigned ? " (" + finePercent(1 - diff.overlap()) + " unaligned)" : ""),
                table);
    }

    /** Adds the methods by the overlap that they cost as they stand, which is all of an edited method's share. */
    void unaligned() {
        list(gap(diff.overlap()), diff.changes(), false);
    }

    /** Adds the methods whose code changed. */
    void edits() {
        List<MethodChange> edited = edited(diff);
        list(Numbers.plural(edited.size(), "edited method"), edited, true);
    }

    private static String gap(double overlap) {
        return "The methods that make up the gap to 100% overlap, which is " + finePercent(1 - overlap);
    }

    private void list(String heading, List<MethodChange> changes, boolean withEdit) {
        Table table = view.table(changes, ROWS, (change, row) -> {
            CodeChange code = change.codeChange();
            String what =
                    withEdit && code != null ? CodeWords.edit(code) : CauseWords.label(change.cause(), isSampled());
            row.number("Gap", withEdit ? "" : percent(change.distance(), decimals()));
            fill(row, change, change.shareA(), change.shareB(), what);
        });
        into.section(heading, table);
    }

    /** Adds the calls whose share changed most. Only samples need this: exact counts show it in each callee's own. */
    void calls() {
        Table table = view.table(
                CallChange.between(diff),
                ROWS,
                (change, row) -> row.number("Share of A", percent(change.shareA(), 2))
                        .number("Share of B", percent(change.shareB(), 2))
                        .name("Caller", Cell.method(change.caller()))
                        .name("Callee", Cell.method(change.callee())));
        into.section("The calls that changed most, by their share of all sampled calls", table);
    }

    private void fill(Table.Row row, MethodChange change, double shareA, double shareB, String what) {
        row.number("% of A", share(change, shareA))
                .number("% of B", share(change, shareB))
                .method(change.name())
                .line(change.source(), change.line())
                .words("What changed", what)
                .quote(view.quote(change.name(), change.source(), change.line()));
    }

    private int decimals() {
        return diff.changes().isEmpty()
                ? 1
                : Numbers.decimalsFor(Math.min(0.5, diff.changes().get(0).distance()));
    }

    private boolean isSampled() {
        return diff.b().header().toolchain().sampled();
    }

    private String share(MethodChange change, double share) {
        return change.cause() == Cause.NOT_MEASURED && share == 0 ? "?" : percent(share, decimals());
    }

    /** Returns why a method differs, with its old name or the change to its code where there is one. */
    private String cause(Finding finding) {
        MethodChange change = finding.change();
        if (!finding.parts().isEmpty()) {
            String given = moved(finding, Status.ONLY_IN_B, "code moved into ");
            String taken = moved(finding, Status.ONLY_IN_A, "took in the code of ");
            return given + (given.isEmpty() || taken.isEmpty() ? "" : "; ") + taken;
        }
        String cause = switch (change.cause()) {
            case SAME_COUNTS -> "same counts; others moved";
            case RAN_MORE, RAN_LESS ->
                Double.isNaN(finding.entriesRatio()) ? change.cause().words() : called(finding.entriesRatio());
            default -> CauseWords.label(change.cause(), isSampled());
        };
        if (change.status() == Status.RENAMED && change.a() != null) {
            String before = change.a().name();
            cause = Names.renaming(before, change.name());
        }
        return change.codeChange() == null || !view.all() ? cause : cause + ": " + CodeWords.edit(change.codeChange());
    }

    private static String called(double ratio) {
        return "called "
                + (ratio >= 1.1
                        ? Numbers.brief(ratio) + "× as often"
                        : finePercent(Math.abs(ratio - 1)) + (ratio < 1 ? " less often" : " more often"));
    }

    private static String moved(Finding finding, Status side, String words) {
        List<String> names = finding.parts().stream()
                .filter(part -> part.status() == side)
                .map(MethodChange::name)
                .toList();
        return names.isEmpty() ? "" : words + CodeWords.some(names);
    }
}
