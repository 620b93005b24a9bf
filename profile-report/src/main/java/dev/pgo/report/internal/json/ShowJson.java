package dev.pgo.report.internal.json;

import dev.pgo.diff.summary.Calls;
import dev.pgo.diff.summary.MemorySummary;
import dev.pgo.diff.summary.MemorySummary.Amount;
import dev.pgo.diff.summary.MethodDetail;
import dev.pgo.diff.summary.MethodSummary;
import dev.pgo.diff.summary.ProfileSummary;
import dev.pgo.diff.summary.ProfileSummary.Operation;
import dev.pgo.format.ProfileWriter;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import dev.pgo.report.internal.section.View;
import java.io.IOException;
import java.io.Writer;
import java.util.HexFormat;

/** The JSON of {@code pgo show}. */
public final class ShowJson {
    private final JsonOutput json;
    private final ProfileSummary summary;
    private final View view;

    private ShowJson(JsonOutput json, ProfileSummary summary, View view) {
        this.json = json;
        this.summary = summary;
        this.view = view;
    }

    /** Writes the report. */
    public static void write(ProfileSummary summary, View view, Writer out) throws IOException {
        new ShowJson(new JsonOutput(out), summary, view).report();
    }

    private void report() throws IOException {
        json.integer("formatVersion", ProfileWriter.FORMAT_VERSION);
        json.texts("files", summary.inputs());
        HeaderJson.write(json, summary.header());
        json.flag("empty", summary.isEmpty());
        json.sum("total", summary.total());
        json.sum("contextSensitiveTotal", summary.contextSensitiveTotal());
        json.texts("unreachable", summary.unreachable());
        json.integer("methodCount", summary.methodCount());
        json.integer("methodsRun", summary.methodsRun());
        json.objects("phaseTotals", summary.phases(), phase -> {
            json.text("name", phase.name());
            json.flag("began", phase.began());
            json.sum("total", phase.total());
            json.number("share", phase.share());
        });
        json.object("per", summary.operation(), operation -> {
            json.text("method", operation.method());
            json.count("entries", operation.entries());
        });
        json.objects("methods", view.ranked(summary.methods()), this::method);
        HeaderJson.skipped(json, summary.skipped());
        json.object("memory", summary.memory(), this::memory);
        json.object("work", summary.calls().work().orElse(null), work -> WorkJson.write(json, work, summary, view));
        json.finish();
    }

    private void method(MethodSummary method) throws IOException {
        MethodShape shape = method.shape();
        json.text("name", method.name());
        json.text("schema", HexFormat.of().toHexDigits(shape.schema()));
        json.place(shape.source(), shape.line());
        if (shape.hasEntries()) {
            amount("entries", method.counts().entries());
        } else {
            json.none("entries");
        }
        json.flag("withoutCounts", shape.counterCount() == 0);
        json.sum("total", method.total());
        json.number("share", method.share());
        json.number("cumulativeShare", method.cumulativeShare());
        MethodDetail detail = method.detail();
        json.objects("blocks", detail.blocks(), block -> {
            json.integer("offset", block.offset());
            json.integer("line", block.line());
            json.count("count", block.count());
        });
        json.objects("edges", detail.edges(), edge -> {
            json.integer("from", edge.from());
            json.integer("to", edge.to());
            json.count("count", edge.count());
        });
        json.objects("sites", detail.sites(), this::site);
        json.objects("callers", summary.calls().callers(method.name()), this::neighbour);
        json.objects("callees", summary.calls().callees(method.name()), this::neighbour);
    }

    private void neighbour(Calls.Neighbour method) throws IOException {
        json.text("name", method.name());
        json.count("count", method.count());
        if (method.isEstimate()) {
            json.flag("estimate", true);
        }
    }

    private void site(MethodDetail.SiteCounts counts) throws IOException {
        Site site = counts.site();
        json.integer("offset", site.offset());
        json.integer("line", site.line());
        json.text("kind", site.kind().label());
        json.text("target", site.target());
        json.flag("sampled", site.sampled());
        json.count("total", counts.total());
        json.count("other", counts.other());
        json.objects("values", counts.values(), value -> {
            json.text("name", value.name());
            json.count("count", value.count());
            if (site.kind() == SiteKind.ALLOCATION || site.kind() == SiteKind.NATIVE) {
                json.count("bytes", value.bytes());
            }
        });
    }

    private void memory(MemorySummary memory) throws IOException {
        amounts("allocatedBytes", "allocatedObjects", memory.allocated());
        amounts("nativeAllocatedBytes", "nativeAllocatedBlocks", memory.nativeAllocated());
        amounts("nativeLeakedBytes", "nativeLeakedBlocks", memory.nativeLeaked());
        json.objects("types", view.ranked(memory.types()), type -> {
            json.text("name", type.name());
            amounts("bytes", "count", type.allocated());
            json.number("share", type.share());
        });
        json.objects("sites", view.ranked(memory.sites()), site -> {
            where(site.method(), site.site());
            json.text("type", site.type());
            amounts("bytes", "count", site.allocated());
            json.number("share", site.share());
        });
        json.objects("nativeSites", view.ranked(memory.nativeSites()), site -> {
            where(site.method(), site.site());
            json.text("target", site.site().target());
            amounts("allocatedBytes", "allocatedBlocks", site.allocated());
            amounts("leakedBytes", "leakedBlocks", site.leaked());
        });
    }

    private void where(MethodShape method, Site site) throws IOException {
        json.text("method", method.name());
        json.integer("offset", site.offset());
        json.place(method.source(), site.line());
    }

    private void amounts(String bytes, String count, Amount amount) throws IOException {
        amount(bytes, amount.bytes());
        amount(count, amount.count());
    }

    private void amount(String name, long amount) throws IOException {
        json.count(name, amount);
        Operation operation = summary.operation();
        if (operation != null) {
            json.number(name + "PerOperation", operation.per(amount));
        }
    }
}
