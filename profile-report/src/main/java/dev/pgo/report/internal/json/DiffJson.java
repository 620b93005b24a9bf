package dev.pgo.report.internal.json;

import dev.pgo.diff.ProfileDiff;
import dev.pgo.diff.match.Status;
import dev.pgo.diff.result.Cause;
import dev.pgo.diff.result.MemoryDiff;
import dev.pgo.diff.result.MemoryDiff.Amounts;
import dev.pgo.diff.result.MethodChange;
import dev.pgo.diff.result.Side;
import dev.pgo.diff.result.Tally;
import dev.pgo.diff.runs.Interval;
import dev.pgo.diff.runs.SetComparison;
import dev.pgo.diff.runs.Significance;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.SiteKind;
import dev.pgo.report.internal.section.View;
import dev.pgo.report.internal.words.SideWords;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The JSON of {@code pgo diff}. */
public final class DiffJson {
    private final JsonOutput json;
    private final View view;

    private DiffJson(JsonOutput json, View view) {
        this.json = json;
        this.view = view;
    }

    /** Writes the report. */
    public static void write(SetComparison comparison, View view, Writer out) throws IOException {
        new DiffJson(new JsonOutput(out), view).report(comparison);
    }

    private void report(SetComparison comparison) throws IOException {
        ProfileDiff diff = comparison.pooled();
        scores(diff);
        significance(comparison);
        json.object("a", diff.a(), side -> side(side, comparison.runsA()));
        json.object("b", diff.b(), side -> side(side, comparison.runsB()));
        json.objects("mixtures", comparison.mixtures(), mixture -> {
            json.text("kind", mixture.kind().name().toLowerCase(Locale.ROOT));
            json.texts("files", List.of(mixture.first(), mixture.second()));
            json.text("method", mixture.method());
        });
        WorkJson.write(json, diff.work(), view);
        json.objects("moves", diff.moves(), move -> {
            json.text("method", move.host());
            json.text("part", move.part());
            json.text("kind", move.isExtracted() ? "extracted" : "inlined");
        });
        json.objects("changes", view.ranked(diff.changes()), this::change);
        DecisionsJson.write(json, diff, view);
        json.object("memory", diff.memory().orElse(null), this::memory);
        json.finish();
    }

    private void scores(ProfileDiff diff) throws IOException {
        json.number("overlap", diff.overlap());
        json.number("alignedOverlap", diff.alignedOverlap());
        json.number("meanMethodOverlap", diff.meanMethodOverlap());
        json.object("siteOverlap", diff.siteOverlap(), this::byKind);
        json.object("alignedSiteOverlap", diff.alignedSiteOverlap(), this::byKind);
        json.object("methods", Status.values(), statuses -> {
            for (Status status : statuses) {
                json.integer(status.label(), diff.tally(status).methods());
            }
        });
        json.object("byStatus", Status.values(), statuses -> {
            for (Status status : statuses) {
                json.object(status.label(), diff.tally(status), this::tally);
            }
        });
        json.object("byCause", Cause.values(), causes -> {
            for (Cause cause : causes) {
                json.object(cause.label(), diff.tally(cause), this::tally);
            }
        });
    }

    private void byKind(Map<SiteKind, Double> overlaps) throws IOException {
        for (Map.Entry<SiteKind, Double> overlap : overlaps.entrySet()) {
            json.number(overlap.getKey().label(), overlap.getValue());
        }
    }

    private void type(MemoryDiff.TypeGrowth type) throws IOException {
        json.text("name", type.type());
        amounts(type.amounts());
    }

    private void tally(Tally tally) throws IOException {
        json.integer("methods", tally.methods());
        shares(tally.distance(), tally.shareA(), tally.shareB());
    }

    private void shares(double distance, double shareA, double shareB) throws IOException {
        json.number("distance", distance);
        json.number("shareA", shareA);
        json.number("shareB", shareB);
    }

    private void significance(SetComparison comparison) throws IOException {
        Significance significance = comparison.significance();
        if (significance == null) {
            json.none("significant");
            json.none("pValue");
            json.none("noise");
        } else {
            json.flag("significant", significance.significant());
            json.number("pValue", significance.pValue());
            json.number("noise", significance.noise());
            json.flag("small", significance.small());
            json.object("size", significance.size(), this::interval);
        }
        json.objects("moved", significance == null ? List.of() : view.ranked(significance.moved()), method -> {
            json.text("name", method.name());
            json.place(method.source(), method.line());
            shares(method.distance(), method.shareA(), method.shareB());
            json.number("pValue", method.pValue());
            json.object("ratio", method.ratio(), this::interval);
        });
        json.texts("emptyRuns", comparison.emptyRuns());
    }

    private void interval(Interval interval) throws IOException {
        json.number("value", interval.value());
        json.number("low", interval.low());
        json.number("high", interval.high());
    }

    private void side(Side side, int files) throws IOException {
        json.text("name", side.name());
        json.integer("fileCount", files);
        json.flag("empty", side.isEmpty());
        json.text("emptyReason", SideWords.whyEmpty(side).orElse(null));
        json.sum("total", side.total());
        json.integer("methodCount", side.methods());
        json.integer("withoutCounts", side.withoutCounts());
        HeaderJson.write(json, side.header());
        HeaderJson.skipped(json, side.skipped());
    }

    private void change(MethodChange change) throws IOException {
        json.text("name", change.name());
        json.text("status", change.status().label());
        json.text("cause", change.cause().label());
        shares(change.distance(), change.shareA(), change.shareB());
        json.number("alignedDistance", change.alignedDistance());
        json.place(change.source(), change.line());
        entries("entriesA", change.a());
        entries("entriesB", change.b());
        if (change.status() == Status.RENAMED && change.a() != null) {
            json.text("renamedFrom", change.a().name());
        }
        json.object("codeChange", change.codeChange(), code -> {
            json.integer("blocksAdded", code.blocksAdded());
            json.integer("blocksRemoved", code.blocksRemoved());
            json.integer("edgesAdded", code.edgesAdded());
            json.integer("edgesRemoved", code.edgesRemoved());
            json.texts("callsAdded", code.callsAdded());
            json.texts("callsRemoved", code.callsRemoved());
            json.texts("callsRenamed", code.callsRenamed());
        });
    }

    private void entries(String name, @Nullable MethodProfile method) throws IOException {
        if (method != null && method.shape().hasEntries()) {
            json.count(name, method.counts().entries());
        }
    }

    private void memory(MemoryDiff memory) throws IOException {
        json.object("allocated", memory.allocated(), this::amounts);
        json.object("nativeAllocated", memory.nativeAllocated(), this::amounts);
        json.object("nativeLeaked", memory.nativeLeaked(), this::amounts);
        json.objects("types", view.ranked(memory.types()), this::type);
        json.objects("shrunkTypes", view.ranked(memory.shrunkTypes()), this::type);
        json.objects("shrunkSites", view.ranked(memory.shrunkSites()), this::site);
        json.objects("sites", view.ranked(memory.sites()), this::site);
        json.objects("leaks", view.ranked(memory.leaks()), this::site);
    }

    private void site(MemoryDiff.SiteGrowth site) throws IOException {
        json.text("method", site.method());
        json.integer("offset", site.offset());
        json.place(site.source(), site.line());
        json.text("kind", site.kind().label());
        json.text("what", site.what());
        amounts(site.amounts());
    }

    private void amounts(Amounts amounts) throws IOException {
        json.count("countA", amounts.countA());
        json.count("bytesA", amounts.bytesA());
        json.count("countB", amounts.countB());
        json.count("bytesB", amounts.bytesB());
        json.flag("new", amounts.isNew());
    }
}
