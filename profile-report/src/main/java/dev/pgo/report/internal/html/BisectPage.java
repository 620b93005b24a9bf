package dev.pgo.report.internal.html;

import dev.pgo.merge.bisect.BisectResult;
import dev.pgo.report.internal.html.data.PageData;
import dev.pgo.report.internal.html.view.Page;
import dev.pgo.report.internal.section.BisectSections;
import dev.pgo.report.internal.section.View;

/** The page of a bisect. */
public final class BisectPage {
    private BisectPage() {}

    /** Returns the page, as one file. */
    public static String write(BisectResult result, View view) {
        Page page = new Page(
                "bisect", result.diff().a().name() + " and " + result.diff().b().name());
        new BisectSections(page.section("verdict"), result, view).verdict();
        new BisectSections(page.section("culprits"), result, view).culprits();
        new BisectSections(page.section("insides"), result, view).insides();
        return PageWriter.write(page, PageData.NONE);
    }
}
