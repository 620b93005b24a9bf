package dev.pgo.report.internal.html;

import dev.pgo.diff.runs.SetComparison;
import dev.pgo.diff.runs.Stability;
import dev.pgo.diff.summary.ProfileSummary;
import dev.pgo.merge.BlendForecast;
import dev.pgo.report.internal.document.Tone;
import dev.pgo.report.internal.html.data.DiffData;
import dev.pgo.report.internal.html.data.PageData;
import dev.pgo.report.internal.html.data.ShowData;
import dev.pgo.report.internal.html.data.StabilityData;
import dev.pgo.report.internal.html.view.Page;
import dev.pgo.report.internal.section.View;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Makes the three pages, each as one file of less than 5 MB that needs nothing else. */
public final class HtmlPages {
    private static final int USUAL_ROWS = 50;
    private static final int MOST_ROWS = 200;

    // Each outlier has a table of its own, so rows grow with the square of these.
    private static final int USUAL_OUTLIERS = 10;
    private static final int MOST_OUTLIERS = 30;

    private HtmlPages() {}

    /** Returns the page of one profile. */
    public static String show(ProfileSummary summary, View view) {
        Page page = ShowPage.of(summary, rows(view));
        applyTop(page, view);
        return PageWriter.write(page, room -> ShowData.of(summary, view.sources(), page.namedMethods(), room));
    }

    /** Returns the page of a comparison. Where a side is empty, it says so and draws nothing. */
    public static String diff(SetComparison comparison, View view) {
        Page page = new DiffPage(comparison, rows(view)).build();
        applyTop(page, view);
        if (comparison.pooled().a().isEmpty() || comparison.pooled().b().isEmpty()) {
            return PageWriter.write(page, PageData.NONE);
        }
        return PageWriter.write(page, room -> DiffData.of(comparison, view.sources(), page.namedMethods(), room));
    }

    /** Returns the page of a set of runs. */
    public static String stability(Stability stability, @Nullable BlendForecast forecast, View view) {
        Page page = StabilityPage.of(stability, forecast, rows(view), limit(view, USUAL_OUTLIERS, MOST_OUTLIERS));
        applyTop(page, view);
        return PageWriter.write(page, StabilityData.of(stability, forecast));
    }

    /** A page folds its tables, so it has room for more rows than a screen, but not for any number. */
    private static View rows(View view) {
        return limit(view, USUAL_ROWS, MOST_ROWS);
    }

    private static View limit(View view, int usual, int most) {
        return new View(OptionalInt.of(Math.min(most, view.top().orElse(usual))), view.sources());
    }

    private static void applyTop(Page page, View view) {
        view.top().ifPresent(top -> page.unfold(Math.min(top, MOST_ROWS)));
        if (view.top().orElse(0) > MOST_ROWS) {
            page.section("verdict")
                    .sentence("A page's rankings stop at " + MOST_ROWS + " rows; --format json has all.", Tone.QUIET);
        }
    }
}
