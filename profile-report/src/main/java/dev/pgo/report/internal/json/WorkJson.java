package dev.pgo.report.internal.json;

import dev.pgo.diff.summary.ProfileSummary;
import dev.pgo.diff.work.Growth;
import dev.pgo.diff.work.Lack;
import dev.pgo.diff.work.WorkChange;
import dev.pgo.diff.work.WorkDiff;
import dev.pgo.diff.work.WorkSummary;
import dev.pgo.report.internal.section.View;
import dev.pgo.report.internal.words.WorkWords;
import java.io.IOException;

/** The fields about work, of a diff and of one profile. */
final class WorkJson {
    private WorkJson() {}

    static void write(JsonOutput json, WorkDiff work, View view) throws IOException {
        json.object("per", work.operation().orElse(null), method -> {
            json.text("method", method);
            json.amount("entriesA", work.unitsA());
            json.amount("entriesB", work.unitsB());
        });
        if (work.total() instanceof Growth total) {
            json.object("work", total, growth -> {
                growth(json, growth);
                json.flag("jdk", work.countsJdk());
                json.flag("sameJob", work.isSameJob());
                json.objects("changes", view.ranked(work.changes()), change -> change(json, change));
                json.objects("origins", view.ranked(work.origins()), change -> change(json, change));
            });
        } else {
            json.none("work");
            json.text("workUnknown", WorkWords.lack((Lack) work.total()));
        }
        json.object(
                "allocation", work.allocation() instanceof Growth bytes ? bytes : null, bytes -> growth(json, bytes));
    }

    private static void growth(JsonOutput json, Growth growth) throws IOException {
        json.amount("a", growth.a());
        json.amount("b", growth.b());
        if (Double.isFinite(growth.ratio())) {
            json.number("ratio", growth.ratio());
        } else {
            json.none("ratio");
        }
        json.object("interval", growth.interval().orElse(null), range -> {
            json.number("low", range.low());
            json.number("high", range.high());
        });
    }

    private static void change(JsonOutput json, WorkChange change) throws IOException {
        WorkChange.Place place = change.place();
        json.text("name", change.name());
        json.amount("a", change.a());
        json.amount("b", change.b());
        json.amount("growth", change.growth());
        json.place(place.source(), place.line());
        json.text("call", place.call());
        json.texts("parts", change.moved());
    }

    static void write(JsonOutput json, WorkSummary work, ProfileSummary summary, View view) throws IOException {
        double units = summary.units();
        JsonOutput.Fields<WorkSummary.Row> group = row -> {
            json.text("name", row.name());
            json.amount("own", row.own() / units);
        };
        json.amount("total", work.total() / units);
        json.flag("jdk", summary.header().jdk());
        json.objects("methods", view.ranked(work.methods()), row -> {
            json.text("name", row.name());
            amounts(json, row, units);
        });
        json.objects("classes", view.ranked(work.classes()), group);
        json.objects("packages", view.ranked(work.packages()), group);
        json.objects("calls", view.ranked(work.calls()), row -> {
            json.text("method", row.name());
            json.place(row.source(), row.line());
            json.text("callee", row.callee());
            amounts(json, row, units);
        });
    }

    private static void amounts(JsonOutput json, WorkSummary.Row row, double units) throws IOException {
        json.amount("own", row.own() / units);
        json.amount("withCallees", row.withCallees() / units);
        json.flag("estimate", row.isEstimate());
    }
}
