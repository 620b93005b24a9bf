package dev.pgo.report.internal.section;

import static dev.pgo.report.internal.words.Numbers.count;

import dev.pgo.format.internal.place.Places;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Place;
import dev.pgo.format.model.SiteKind;
import dev.pgo.report.internal.document.Cell;
import dev.pgo.report.internal.document.Document;
import dev.pgo.report.internal.document.Table;
import dev.pgo.report.internal.document.Tone;
import java.util.Collections;
import java.util.List;

/** The inside of a function in a sample profile: its lines, each with the inlined call that it lies in. */
final class PlacesSection {
    private static final int TARGETS = 4;

    private PlacesSection() {}

    static void add(Document into, Counts counts, View view) {
        MethodShape shape = counts.shape();
        Table table = new Table();
        int idle = 0;
        for (int i = 0; i < shape.blocks().size(); i++) {
            Place place = Places.of(shape, i);
            if (place.isLine() && counts.block(i) == 0 && !view.all()) {
                idle++;
            } else if (place.isLine()) {
                List<Histogram.Value> targets = view.first(targets(counts, i), TARGETS);
                for (int row = 0; row < Math.max(1, targets.size()); row++) {
                    Histogram.Value target = targets.isEmpty() ? null : targets.get(row);
                    table.row()
                            .number("Count", row == 0 ? count(counts.block(i)) : "")
                            .words("Line", row == 0 ? path(place) : "")
                            .name(
                                    "In the inlined",
                                    Cell.method(row == 0 ? place.within().callee() : ""))
                            .number("Calls", target == null ? "" : count(target.count()))
                            .name("Target", Cell.method(target == null ? "" : target.name()));
                }
            }
        }
        into.table(table);
        into.sentence(
                "Lines count from their function's first, and a discriminator follows the dot. +3 +1 is line 1 of a call"
                        + " that was inlined at line 3."
                        + (idle == 0 ? "" : " --all also lists the " + count(idle) + " without samples."),
                Tone.QUIET);
    }

    private static String path(Place place) {
        return (place.depth() == 1 ? "" : path(place.within()) + " ") + "+" + place.location();
    }

    private static List<Histogram.Value> targets(Counts counts, int block) {
        int site = Collections.binarySearch(counts.shape().sites(), Places.site(SiteKind.CALL_TARGET, block));
        return (site < 0 ? Histogram.EMPTY : counts.site(site))
                .values().stream()
                        .sorted((a, b) -> Long.compareUnsigned(b.count(), a.count()))
                        .toList();
    }
}
