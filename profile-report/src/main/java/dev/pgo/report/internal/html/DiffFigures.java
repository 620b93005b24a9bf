package dev.pgo.report.internal.html;

import static dev.pgo.report.internal.words.Numbers.bytes;
import static dev.pgo.report.internal.words.Numbers.count;
import static dev.pgo.report.internal.words.Numbers.finePercent;

import dev.pgo.diff.ProfileDiff;
import dev.pgo.diff.runs.SetComparison;
import dev.pgo.diff.runs.Significance;
import dev.pgo.diff.score.Status;
import dev.pgo.diff.work.MemoryDiff;
import dev.pgo.diff.work.WorkDiff.Growth;
import dev.pgo.format.model.SiteKind;
import dev.pgo.report.internal.html.view.Page.Figure;
import dev.pgo.report.internal.words.Numbers;
import java.util.ArrayList;
import java.util.List;

/** The headline figures of a comparison, each with a few words on what it means. */
final class DiffFigures {
    private DiffFigures() {}

    static List<Figure> of(SetComparison comparison) {
        ProfileDiff diff = comparison.pooled();
        List<Figure> figures = new ArrayList<>();
        Growth work = diff.work().total().orElse(null);
        if (work != null && comparison.tests() == null && diff.work().isSameJob()) {
            figures.add(new Figure(
                    "Work",
                    work.ratio() >= 1.5
                            ? Numbers.decimal(work.ratio(), 1) + "×"
                            : (work.ratio() < 1 ? "-" : "+") + finePercent(Math.abs(work.ratio() - 1)),
                    "B against A, in instructions per "
                            + (diff.work().operation().isPresent() ? "operation" : "run")));
        }
        String overlap = finePercent(diff.overlap());
        String aligned = finePercent(diff.alignedOverlap());
        if (aligned.equals(overlap)) {
            figures.add(new Figure("Overlap", overlap, "of counts fall on the same code"));
        } else {
            figures.add(new Figure("Aligned overlap", aligned, "with old and new code laid over each other"));
            figures.add(new Figure("Overlap", overlap, "of counts fall on the same, unedited code"));
        }
        Significance significance = comparison.significance();
        if (significance != null) {
            String finding = significance.significant()
                    ? "Significant"
                    : significance.small() ? "Real but small" : "Within noise";
            figures.add(new Figure("Difference", finding, Numbers.pValue(significance.pValue())));
        }
        figures.add(diff.decisions()
                .map(logs -> new Figure(
                        "Decisions that differ", count(logs.thatMatter().size()), "by the compiler's own logs"))
                .orElseGet(() -> new Figure(
                        "Decisions",
                        count(diff.flipsThatMatter().size()),
                        "would change, by a model of the compiler")));
        Double receivers = diff.details().alignedSiteOverlap().get(SiteKind.RECEIVER);
        if (receivers != null) {
            figures.add(new Figure("Receiver overlap", finePercent(receivers), "of virtual calls meet the same types"));
        }
        int edited =
                diff.tally(Status.SKEWED).methods() + diff.tally(Status.RENAMED).methods();
        figures.add(new Figure("Edited or renamed", count(edited), "of the methods in both"));
        diff.memory().ifPresent(memory -> {
            figures.add(growth("Heap allocated", memory.allocated()));
            if (memory.nativeLeaked().growth() != 0) {
                figures.add(growth("Native memory leaked", memory.nativeLeaked()));
            }
        });
        return figures;
    }

    private static Figure growth(String label, MemoryDiff.Amounts amounts) {
        String change = (amounts.growth() > 0 ? "+" : "") + bytes((double) amounts.growth());
        return new Figure(label, change, "from " + bytes(amounts.bytesA()) + " to " + bytes(amounts.bytesB()));
    }
}
