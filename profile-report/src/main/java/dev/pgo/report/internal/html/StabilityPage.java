package dev.pgo.report.internal.html;

import static dev.pgo.report.internal.words.Numbers.count;
import static dev.pgo.report.internal.words.Numbers.finePercent;
import static dev.pgo.report.internal.words.Numbers.plural;

import dev.pgo.diff.runs.Stability;
import dev.pgo.merge.BlendForecast;
import dev.pgo.report.internal.document.Tone;
import dev.pgo.report.internal.html.view.Page;
import dev.pgo.report.internal.html.view.Page.Figure;
import dev.pgo.report.internal.section.StabilitySections;
import dev.pgo.report.internal.section.View;
import org.jspecify.annotations.Nullable;

/** The words of the page of a set of runs. */
final class StabilityPage {
    private StabilityPage() {}

    static Page of(Stability stability, @Nullable BlendForecast forecast, View view, View outliers) {
        Page page = new Page("stability", plural(stability.runs().size(), "run"));
        new StabilitySections(page.section("verdict"), stability, forecast, view).verdict();
        new StabilitySections(page.section("outliers"), stability, forecast, outliers).outliers();
        new StabilitySections(page.section("unstable"), stability, forecast, view).methods();
        new StabilitySections(page.section("decisions"), stability, forecast, view).decisions();
        new StabilitySections(page.section("blend"), stability, forecast, view).blend();
        if (!stability.unstable().isEmpty()) {
            page.section("unstable")
                    .sentence(
                            "Gap is the overlap with the typical run that a method costs, on average. The typical"
                                    + " run gives each block its median share.",
                            Tone.QUIET);
        }

        page.section("meaning")
                .sentence(
                        "Overlap is the share of two runs' counts that fall on the same code. Counts are the times that each stretch of code ran, or its samples.",
                        Tone.QUIET);
        page.add(new Figure("Typical overlap", finePercent(stability.medianOverlap()), "the median pair of runs"));
        page.add(new Figure("Worst overlap", finePercent(stability.minOverlap()), "the two runs farthest apart"));
        if (stability.runs().size() >= Stability.MIN_RUNS_FOR_OUTLIERS) {
            String among = "among " + plural(stability.runs().size(), "run");
            page.add(new Figure("Outliers", count(stability.outliers().size()), among));
        }
        page.add(new Figure("Decisions that vary", count(stability.decisions().size()), "by a model of the compiler"));
        if (forecast != null) {
            page.add(new Figure("Blend window", plural(forecast.recommendedDays(), "day"), "recommended"));
            if (!forecast.days().isEmpty()) {
                page.section("churn").heading("Churn by day");
                page.section("churn")
                        .sentence(
                                "What each day's update would have changed in a published profile. Lower is steadier.",
                                Tone.QUIET);
            }
        }
        return page;
    }
}
