package dev.pgo.report.internal.json;

import dev.pgo.diff.result.Flip;
import dev.pgo.report.internal.section.FlipWords;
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
        json.text("a", FlipWords.full(flip, flip.inA()));
        json.text("b", FlipWords.full(flip, flip.inB()));
        json.number("stake", flip.stake());
        json.flag("thin", flip.thin());
        json.flag("cold", flip.cold());
    }
}
