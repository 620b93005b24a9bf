package dev.pgo.report.internal.json;

import dev.pgo.merge.bisect.BisectResult;
import dev.pgo.merge.bisect.BisectResult.Culprit;
import dev.pgo.merge.bisect.BisectResult.Estimate;
import dev.pgo.report.internal.section.View;
import java.io.IOException;
import java.io.Writer;
import org.jspecify.annotations.Nullable;

/** The JSON of {@code pgo bisect}. */
public final class BisectJson {
    private BisectJson() {}

    /** Writes the report. */
    public static void write(BisectResult result, View view, Writer out) throws IOException {
        JsonOutput json = new JsonOutput(out);
        json.text("outcome", result.outcome().label());
        json.objects("culprits", result.names(), name -> {
            Culprit set = result.culprits().stream()
                    .filter(each -> each.methods().contains(name))
                    .findFirst()
                    .orElseThrow();
            json.text("name", name);
            json.integer("set", result.culprits().indexOf(set));
            estimate(json, "share", set.share());
            json.objects("differences", view.ranked(result.inside(name)), difference -> {
                json.text("kind", difference.kind().label());
                json.integer("place", difference.place());
                json.text("value", difference.value());
                json.place(difference.source(), difference.line());
                json.sum("good", difference.good());
                json.sum("bad", difference.bad());
            });
            json.objects("flips", view.ranked(result.flips(name)), flip -> FlipJson.write(json, flip));
        });
        json.integer("steps", result.steps());
        json.integer("runs", result.runs());
        json.integer("differing", result.differing());
        json.number("scale", result.scale());
        json.object("levels", result.levels(), levels -> {
            json.number("good", levels.good());
            json.number("bad", levels.bad());
            json.number("noise", levels.noise());
            estimate(json, "left", levels.left());
        });
        json.finish();
    }

    private static void estimate(JsonOutput json, String name, @Nullable Estimate estimate) throws IOException {
        json.object(name, estimate, known -> {
            json.number("value", known.value());
            json.number("low", known.low());
            json.number("high", known.high());
        });
    }
}
