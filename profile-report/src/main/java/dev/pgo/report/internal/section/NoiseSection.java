package dev.pgo.report.internal.section;

import static dev.pgo.report.internal.words.Numbers.finePercent;

import dev.pgo.diff.runs.Significance;
import dev.pgo.diff.runs.Significance.MovedMethod;
import dev.pgo.diff.stats.Interval;
import dev.pgo.report.internal.document.Document;
import dev.pgo.report.internal.document.Table;
import dev.pgo.report.internal.document.Tone;
import dev.pgo.report.internal.words.Numbers;
import org.jspecify.annotations.Nullable;

/** How the difference between two sets of runs compares with their noise. */
record NoiseSection(Document into, Significance significance, double overlap, View view) {
    private static final int ROWS = 5;

    /** Returns the finding as a clause, with the test's p-value. */
    static String finding(Significance significance) {
        String finding = significance.significant()
                ? "the difference is significant, beyond run-to-run noise"
                : significance.small()
                        ? "the difference is real but small, no more than a machine's drift can cause"
                        : "any difference is within run-to-run noise, not significant";
        return finding + " (" + Numbers.pValue(significance.pValue()) + ")";
    }

    void add() {
        into.heading(
                significance.moved().isEmpty()
                        ? "No method moved beyond noise"
                        : "The methods that moved beyond noise, within a gap to 100% overlap of "
                                + finePercent(1 - overlap));
        Interval size = significance.size();
        into.sentence(
                "Two runs of the same side typically overlap " + finePercent(1 - significance.noise()) + "."
                        + (size == null
                                ? ""
                                : " What moved beyond that is " + finePercent(size.value())
                                        + " of the counts (95% interval " + finePercent(Math.max(0, size.low()))
                                        + " to " + finePercent(Math.min(1, size.high())) + ")."),
                Tone.PLAIN);
        into.table(view.table(significance.moved(), ROWS, this::fill));
    }

    private void fill(MovedMethod method, Table.Row row) {
        row.number("Gap", finePercent(method.distance()))
                .number("% of A", finePercent(method.shareA()))
                .number("% of B", finePercent(method.shareB()))
                .number("Counts, B over A", ratio(method.ratio()))
                .number("p-value", method.pValue() < 0.001 ? "<0.001" : Numbers.decimal(method.pValue(), 3))
                .method(method.name())
                .line(method.source(), method.line())
                .quote(view.quote(method.name(), method.source(), method.line()));
    }

    private static String ratio(@Nullable Interval ratio) {
        return ratio == null
                ? "new"
                : Numbers.decimal(ratio.value(), 2) + " +/- " + Numbers.decimal(ratio.high() - ratio.value(), 2);
    }
}
