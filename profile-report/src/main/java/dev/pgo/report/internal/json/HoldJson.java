package dev.pgo.report.internal.json;

import dev.pgo.merge.MergeResult;
import dev.pgo.merge.hold.HoldAccount;
import dev.pgo.merge.hold.Update;
import dev.pgo.report.internal.section.View;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Locale;

/** The JSON of {@code pgo merge --hold}. */
public final class HoldJson {
    private HoldJson() {}

    /** Writes the account. Where nothing was published, all of the result is fresh and no update is listed. */
    public static void write(MergeResult result, View view, Writer out) throws IOException {
        JsonOutput json = new JsonOutput(out);
        HoldAccount hold = result.hold();
        json.text("published", hold == null ? null : hold.published());
        json.flag("unchanged", hold != null && hold.unchanged());
        json.integer("held", hold == null ? 0 : hold.held());
        json.number("overlap", hold == null ? 1 : hold.overlap());
        json.text("recipe", result.fresh().header().recipe());
        if (hold != null) {
            json.number("publishedOverlap", hold.publishedOverlap());
            json.number("scale", hold.scale());
            json.number("tolerance", hold.tolerance());
            json.object("noise", hold.noise(), noise -> {
                json.integer("observations", noise.observations());
                json.flag("daily", noise.daily());
                json.number("typical", noise.typical());
            });
        }
        json.objects("updates", view.ranked(hold == null ? List.of() : hold.updates()), update -> update(json, update));
        json.finish();
    }

    private static void update(JsonOutput json, Update update) throws IOException {
        json.text("name", update.name());
        json.text("reason", update.reason().name().toLowerCase(Locale.ROOT));
        json.number("publishedShare", update.publishedShare());
        json.number("freshShare", update.freshShare());
        if (!update.other().isEmpty()) {
            json.text("other", update.other());
        }
        json.object("move", update.move(), move -> {
            json.integer("offset", move.offset());
            json.integer("line", move.line());
            json.text("value", move.value());
            json.flag("share", move.share());
            json.number("published", move.published());
            json.number("fresh", move.fresh());
            json.number("noise", move.noise());
        });
    }
}
