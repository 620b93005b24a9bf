package dev.pgo.report.internal.json;

import dev.pgo.diff.runs.Stability;
import dev.pgo.merge.BlendForecast;
import dev.pgo.report.internal.section.ForecastSection;
import dev.pgo.report.internal.section.View;
import java.io.IOException;
import java.io.Writer;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The JSON of {@code pgo stability}. */
public final class StabilityJson {
    private final JsonOutput json;
    private final Stability stability;
    private final View view;

    private StabilityJson(JsonOutput json, Stability stability, View view) {
        this.json = json;
        this.stability = stability;
        this.view = view;
    }

    /** Writes the report. */
    public static void write(Stability stability, @Nullable BlendForecast forecast, View view, Writer out)
            throws IOException {
        JsonOutput json = new JsonOutput(out);
        StabilityJson report = new StabilityJson(json, stability, view);
        report.findings();
        if (forecast != null) {
            report.blend(forecast);
        }
        report.runs();
        json.finish();
    }

    private void findings() throws IOException {
        json.integer("runs", stability.runs().size());
        json.flag("identical", stability.identical());
        json.object("overlap", stability, all -> {
            json.number("min", all.minOverlap());
            json.number("median", all.medianOverlap());
        });
        json.objects("outliers", view.ranked(stability.outliers()), this::outlier);
        json.objects("unstable", view.ranked(stability.unstable()), method -> {
            json.text("name", method.name());
            json.place(method.source(), method.line());
            json.number("distance", method.distance());
            json.number("minShare", method.minShare());
            json.number("maxShare", method.maxShare());
            json.integer("runs", method.runs());
        });
        json.objects("decisions", view.ranked(stability.decisions()), decision -> {
            FlipJson.write(json, decision.flip());
            json.integer("runs", decision.runs());
        });
    }

    private void outlier(Stability.Outlier outlier) throws IOException {
        json.text("file", outlier.name());
        json.flag("first", outlier.first());
        json.number("distance", outlier.distance());
        json.objects("methods", view.ranked(outlier.methods()), method -> {
            json.text("name", method.name());
            json.place(method.source(), method.line());
            json.number("distance", method.distance());
            json.number("share", method.share());
            json.number("typicalShare", method.typicalShare());
        });
    }

    private void blend(BlendForecast forecast) throws IOException {
        json.objects("blend", forecast.windows(), window -> {
            window(window);
            json.text("standing", forecast.standing(window).name().toLowerCase(Locale.ROOT));
        });
        json.object("held", forecast.held().orElse(null), this::window);
        json.object("recommended", new ForecastSection(forecast), words -> {
            json.integer("days", forecast.recommendedDays());
            json.text("reason", words.reason());
            json.integer("updates", forecast.updates());
            json.text("command", words.command());
        });
        json.objects("churn", forecast.days(), day -> {
            json.text("date", day.date().toString());
            json.object("daily", day.daily(), this::churn);
            json.object("blended", day.blended(), this::churn);
            json.object("held", day.held(), this::churn);
        });
    }

    private void window(BlendForecast.Window window) throws IOException {
        json.integer("days", window.days());
        json.number("overlap", window.overlap());
        json.number("flips", window.flips());
        json.number("prediction", window.prediction());
        json.flag("filled", window.filled());
        json.number("records", window.records());
    }

    private void churn(BlendForecast.Churn churn) throws IOException {
        json.integer("records", churn.records());
        json.integer("flips", churn.flips());
        json.number("overlap", churn.overlap());
        json.number("prediction", churn.prediction());
    }

    private void runs() throws IOException {
        json.objects("files", stability.runs(), run -> {
            json.text("file", run.name());
            json.time("time", run.time());
            json.sum("total", run.total());
            json.number("distance", run.distance());
        });
        Stability.Matrix matrix = stability.matrix();
        json.objects("matrix", IntStream.range(0, matrix.runs().size()).boxed().toList(), row -> {
            json.text("file", stability.runs().get(matrix.runs().get(row)).name());
            json.numbers("overlaps", matrix.overlaps().get(row));
        });
    }
}
