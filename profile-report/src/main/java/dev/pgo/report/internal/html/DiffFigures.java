package dev.pgo.report.internal.html;

import static dev.pgo.report.internal.words.Numbers.bytes;
import static dev.pgo.report.internal.words.Numbers.count;
import static dev.pgo.report.internal.words.Numbers.finePercent;

import dev.pgo.diff.ProfileDiff;
import dev.pgo.diff.match.Status;
import dev.pgo.diff.result.Flip;
import dev.pgo.diff.result.MemoryDiff;
import dev.pgo.diff.runs.SetComparison;
import dev.pgo.diff.runs.Significance;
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
        figures.add(new Figure("Overlap", finePercent(diff.overlap()), "of counts fall on the same code"));
        Significance significance = comparison.significance();
        if (significance != null) {
            String finding = significance.significant()
                    ? "Significant"
                    : significance.small() ? "Real but small" : "Within noise";
            figures.add(new Figure("Difference", finding, Numbers.pValue(significance.pValue())));
        }
        long flips = diff.flips().stream().filter(Flip::matters).count();
        figures.add(new Figure("Flips", count(flips), "compiler decisions would change"));
        Double receivers = diff.siteOverlap().get(SiteKind.RECEIVER);
        if (receivers != null) {
            figures.add(new Figure("Receiver overlap", finePercent(receivers), "of calls see the same types"));
        }
        int edited =
                diff.tally(Status.SKEWED).methods() + diff.tally(Status.RENAMED).methods();
        String aligned = finePercent(diff.alignedOverlap()) + " overlap once aligned";
        figures.add(
                new Figure("Edited or renamed methods", count(edited), edited > 0 ? aligned : "among those in both"));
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
