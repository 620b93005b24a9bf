package dev.pgo.report.internal.html;

import static dev.pgo.report.internal.words.Numbers.count;
import static dev.pgo.report.internal.words.Numbers.finePercent;

import dev.pgo.merge.MergeResult;
import dev.pgo.merge.hold.HoldAccount;
import dev.pgo.report.internal.document.Document;
import dev.pgo.report.internal.document.Tone;
import dev.pgo.report.internal.html.view.Page;
import dev.pgo.report.internal.html.view.Page.Figure;
import dev.pgo.report.internal.section.HoldSections;
import dev.pgo.report.internal.section.View;

/** The words of the page of a hold. */
final class HoldPage {
    private HoldPage() {}

    static Page of(MergeResult result, View view) {
        HoldAccount hold = result.hold();
        Page page = new Page("hold", hold == null ? "nothing is published yet" : hold.published());
        String section = "verdict";
        for (Document.Part part : HoldSections.report(result, view).parts()) {
            section = part instanceof Document.Heading ? "updates" : section;
            page.section(section).parts().add(part);
        }
        if (hold != null) {
            page.section("meaning")
                    .sentence(
                            "A record is one method's counts: the times that each stretch of its code ran, or its samples."
                                    + " Overlap is the share of all counts that fall on the same code.",
                            Tone.QUIET);
            page.add(new Page.Subject("A", hold.published(), "published"));
            page.add(new Page.Subject("B", result.fresh().header().recipe(), "fresh"));
            page.add(new Figure("Held", count(hold.held()), "methods keep their counts"));
            page.add(new Figure("Updated", count(hold.updates().size()), "records differ from the published ones"));
            page.add(new Figure("Overlap before", finePercent(hold.publishedOverlap()), "of published and fresh"));
            page.add(new Figure("Overlap now", finePercent(hold.overlap()), "of the result and fresh"));
        }
        return page;
    }
}
