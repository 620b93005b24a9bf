package dev.pgo.report.internal.json;

import dev.pgo.format.model.Header;
import dev.pgo.format.model.Skipped;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** The fields that say where a profile came from, in {@code show} and on each side of {@code diff}. */
final class HeaderJson {
    private HeaderJson() {}

    static void write(JsonOutput json, Header header) throws IOException {
        json.text("toolchain", header.toolchain().name());
        json.text("dialect", header.dialect());
        json.text("producer", header.producer());
        json.integer("runs", header.runs());
        json.time("time", header.start());
        json.time("endTime", header.end());
        json.texts("command", header.command());
        json.object("labels", header.labels(), labels -> {
            for (Map.Entry<String, String> label : labels.entrySet()) {
                json.text(label.getKey(), label.getValue());
            }
        });
        json.texts(
                "phases",
                header.phases().stream()
                        .filter(Header.Phase::began)
                        .map(Header.Phase::name)
                        .toList());
        json.texts("notes", header.notes());
        json.text("recipe", header.recipe());
        json.objects("inputs", header.inputs(), input -> {
            json.text("file", input.name());
            json.number("weight", input.weight());
            json.number("share", input.share());
            json.time("time", input.time());
            json.integer("runs", input.runs());
        });
    }

    static void skipped(JsonOutput json, List<Skipped> all) throws IOException {
        json.objects("skipped", all, skipped -> {
            json.text("name", skipped.name());
            json.text("reason", skipped.reason());
        });
    }
}
