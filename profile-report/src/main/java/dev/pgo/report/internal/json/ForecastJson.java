package dev.pgo.report.internal.json;

import dev.pgo.merge.BlendForecast;
import dev.pgo.report.internal.section.ForecastSection;
import java.util.List;
import java.util.Optional;

/** The fields of {@code pgo stability} that say what blending and holding would gain. */
public record ForecastJson(
        List<Window> blend,
        Optional<Window> held,
        Recommended recommended,
        List<BlendForecast.Day> churn,
        Optional<BlendForecast.Narrowed> narrowed)
        implements Json.Inline {
    record Window(
            int days,
            double overlap,
            double flips,
            double prediction,
            double records,
            Optional<BlendForecast.Standing> standing) {}

    record Recommended(int days, String reason, int updates, String command) {}

    /** Returns the view of a forecast. */
    public static ForecastJson of(BlendForecast forecast) {
        ForecastSection words = new ForecastSection(forecast);
        return new ForecastJson(
                Json.each(forecast.windows(), window -> window(window, Optional.of(forecast.standing(window)))),
                forecast.held().map(window -> window(window, Optional.empty())),
                new Recommended(forecast.recommendedDays(), words.reason(), forecast.updates(), words.command()),
                forecast.days(),
                Optional.ofNullable(forecast.narrowed()));
    }

    private static Window window(BlendForecast.Window window, Optional<BlendForecast.Standing> standing) {
        return new Window(
                window.days(), window.overlap(), window.flips(), window.prediction(), window.records(), standing);
    }
}
