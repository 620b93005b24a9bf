package dev.pgo.report.internal.html;

import dev.pgo.merge.bisect.BisectResult;
import dev.pgo.report.internal.html.view.Page;
import dev.pgo.report.internal.section.BisectSections;
import dev.pgo.report.internal.section.View;

/** The words of the page of a bisect. */
final class BisectPage {
    private BisectPage() {}

    static Page of(BisectResult result, View view) {
        Page page = new Page(
                "bisect", result.diff().a().name() + " and " + result.diff().b().name());
        new BisectSections(page.section("verdict"), result, view).verdict();
        new BisectSections(page.section("culprits"), result, view).culprits();
        new BisectSections(page.section("insides"), result, view).insides();
        page.add(new Page.Subject("A", result.diff().a().name(), "GOOD"));
        page.add(new Page.Subject("B", result.diff().b().name(), "BAD"));
        return page;
    }
}
