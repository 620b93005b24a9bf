package dev.pgo.report.internal.html;

import dev.pgo.diff.ProfileDiff;
import dev.pgo.diff.runs.SetComparison;
import dev.pgo.diff.runs.Stability;
import dev.pgo.diff.summary.ProfileSummary;
import dev.pgo.merge.BlendForecast;
import dev.pgo.merge.MergeResult;
import dev.pgo.merge.bisect.BisectResult;
import dev.pgo.merge.hold.HoldAccount;
import dev.pgo.report.internal.document.Document;
import dev.pgo.report.internal.document.Tone;
import dev.pgo.report.internal.html.data.CountScale;
import dev.pgo.report.internal.html.data.DiffData;
import dev.pgo.report.internal.html.data.DiffData.Flag;
import dev.pgo.report.internal.html.data.PageData;
import dev.pgo.report.internal.html.data.ShowData;
import dev.pgo.report.internal.html.data.StabilityData;
import dev.pgo.report.internal.html.view.Page;
import dev.pgo.report.internal.json.StabilityJson;
import dev.pgo.report.internal.section.GateVerdict;
import dev.pgo.report.internal.section.View;
import dev.pgo.report.internal.words.Numbers;
import dev.pgo.report.internal.words.UpdateWords;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes the pages, each as one file of less than 5 MB that needs nothing else. */
public final class HtmlPages {
    private static final int USUAL_ROWS = 50;
    private static final int MOST_ROWS = 200;

    // Each outlier has a table of its own, so rows grow with the square of these.
    private static final int USUAL_OUTLIERS = 10;
    private static final int MOST_OUTLIERS = 30;

    private HtmlPages() {}

    /** Returns a page without charts: a report's verdict, and a card for each of its headings. */
    public static String plain(String command, String subject, Function<View, Document> report, View view) {
        Page page = new Page(command, subject);
        page.addCards(report.apply(rows(view)));
        applyTop(page, view);
        return PageWriter.write("plain", page, PageData.NONE);
    }

    /** Returns the page of one profile. */
    public static String show(ProfileSummary summary, View view) {
        Page page = ShowPage.of(summary, rows(view));
        applyTop(page, view);
        return PageWriter.write(page, room -> ShowData.of(summary, view.sources(), page.namedMethods(), room));
    }

    /** Returns the page of a comparison. Where a side is empty, it says so and draws nothing. */
    public static String diff(SetComparison comparison, GateVerdict gates, View view) {
        Page page = new DiffPage(comparison, gates, rows(view)).build();
        applyTop(page, view);
        Map<String, String> moved = new HashMap<>();
        if (comparison.significance() != null) {
            comparison
                    .significance()
                    .moved()
                    .forEach(each -> moved.putIfAbsent(each.name(), Numbers.pValue(each.pValue())));
        }
        return withMethods(
                page,
                comparison.pooled(),
                view,
                new Flag("beyond noise", moved, false),
                CountScale.of(comparison.pooled()));
    }

    /** Returns the page of a set of runs. */
    public static String stability(Stability stability, @Nullable BlendForecast forecast, View view) {
        Page page = StabilityPage.of(stability, forecast, rows(view), limit(view, USUAL_OUTLIERS, MOST_OUTLIERS));
        applyTop(page, view);
        return PageWriter.write(page, StabilityData.of(StabilityJson.of(stability, forecast, view)));
    }

    /** Returns the page of a bisect, on which GOOD is A and BAD is B. */
    public static String bisect(BisectResult result, View view) {
        Page page = BisectPage.of(result, rows(view));
        applyTop(page, view);
        Map<String, String> culprits = new HashMap<>();
        result.names().forEach(name -> culprits.put(name, "its record from BAD helps to turn GOOD bad"));
        return withMethods(
                page,
                result.diff(),
                view,
                new Flag("culprit", culprits, true),
                CountScale.given(
                        result.scale() == 1
                                ? "Counts are as the profiles have them."
                                : "GOOD's counts are multiplied by " + Numbers.brief(result.scale())
                                        + ", to be on BAD's scale."));
    }

    /** Returns the page of a hold, on which the published profile is A and the result is B. */
    public static String hold(MergeResult result, View view) {
        Page page = HoldPage.of(result, rows(view));
        applyTop(page, view);
        HoldAccount hold = result.hold();
        if (hold == null || hold.unchanged()) {
            return PageWriter.write(page, PageData.NONE);
        }
        Map<String, String> updated = new HashMap<>();
        hold.updates().forEach(update -> updated.putIfAbsent(update.name(), UpdateWords.why(update, hold)));
        ProfileDiff effect = hold.diffWith(result.profile());
        CountScale scale = new CountScale(
                List.of(1.0, 1 / effect.b().header().runsWorth()), "Counts are on the scale of the published profile.");
        return withMethods(page, effect, view, new Flag("updated", updated, true), scale);
    }

    private static String withMethods(Page page, ProfileDiff diff, View view, Flag flag, CountScale scale) {
        if (diff.a().isEmpty() || diff.b().isEmpty()) {
            return PageWriter.write(page, PageData.NONE);
        }
        DiffData data = new DiffData(diff, view.sources(), flag, scale);
        boolean withWork = !page.section("work").parts().isEmpty();
        return PageWriter.write(page, room -> data.fit(page.namedMethods(), withWork, room));
    }

    /** A page folds its tables, so it has room for more rows than a screen, but not for any number. */
    private static View rows(View view) {
        return limit(view, USUAL_ROWS, MOST_ROWS);
    }

    private static View limit(View view, int usual, int most) {
        return new View(OptionalInt.of(Math.min(most, view.top().orElse(usual))), view.sources(), true);
    }

    private static void applyTop(Page page, View view) {
        view.top().ifPresent(top -> page.unfold(Math.min(top, MOST_ROWS)));
        if (view.top().orElse(0) > MOST_ROWS) {
            page.section("verdict")
                    .sentence("A page's rankings stop at " + MOST_ROWS + " rows; --format json has all.", Tone.QUIET);
        }
    }
}
