package dev.pgo.report.internal.html;

import dev.pgo.merge.MergeResult;
import dev.pgo.merge.hold.HoldAccount;
import dev.pgo.report.internal.html.view.Page;
import dev.pgo.report.internal.section.HoldSections;
import dev.pgo.report.internal.section.View;

/** The words of the page of a hold, on which the published profile is A and the result is B. */
final class HoldPage {
    private HoldPage() {}

    static Page of(MergeResult result, View view) {
        HoldAccount hold = result.hold();
        Page page = new Page("hold", hold == null ? "nothing is published yet" : hold.published());
        page.addCards(HoldSections.report(result, view));
        if (hold != null && !hold.unchanged()) {
            page.add(new Page.Subject("A", hold.published(), "as published"));
            page.add(new Page.Subject("B", hold.published(), "with this update"));
        }
        return page;
    }
}
