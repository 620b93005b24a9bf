package dev.pgo.report.internal.json;

import dev.pgo.diff.result.Flip;
import java.io.IOException;

/** The fields of a flip, in {@code diff} and {@code stability}. */
final class FlipJson {
    private FlipJson() {}

    static void write(JsonOutput json, Flip flip) throws IOException {
        json.text("method", flip.method());
        json.integer("offset", flip.offset());
        json.place(flip.source(), flip.line());
        json.text("kind", flip.kind().label());
        if (!flip.callee().isEmpty()) {
            json.text("callee", flip.callee());
        }
        json.text("a", flip.a());
        json.text("b", flip.b());
        json.number("stake", flip.stake());
        json.flag("thin", flip.thin());
        json.flag("cold", flip.cold());
    }
}
