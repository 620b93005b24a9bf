package dev.pgo.report.internal.section;

import static dev.pgo.report.internal.words.Numbers.count;
import static dev.pgo.report.internal.words.Numbers.percent;
import static dev.pgo.report.internal.words.Numbers.plural;

import dev.pgo.diff.internal.summary.MethodDetail;
import dev.pgo.diff.internal.summary.MethodDetail.BlockCount;
import dev.pgo.diff.internal.summary.MethodDetail.Branch;
import dev.pgo.diff.internal.summary.MethodDetail.EdgeCount;
import dev.pgo.diff.internal.summary.MethodDetail.Side;
import dev.pgo.diff.internal.summary.MethodDetail.SiteCounts;
import dev.pgo.diff.internal.summary.MethodDetail.SiteValue;
import dev.pgo.diff.internal.summary.MethodDetails;
import dev.pgo.diff.summary.ProfileSummary;
import dev.pgo.diff.summary.ProfileSummary.MethodSummary;
import dev.pgo.diff.summary.ProfileSummary.Operation;
import dev.pgo.format.internal.place.Places;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import dev.pgo.report.internal.document.Cell;
import dev.pgo.report.internal.document.Document;
import dev.pgo.report.internal.document.Table;
import dev.pgo.report.internal.document.Tone;
import dev.pgo.report.internal.words.Names;
import dev.pgo.report.internal.words.Numbers;
import java.util.List;

/** The inside of one method: its blocks, branch odds and sites. */
record MethodSection(Document into, MethodSummary method, ProfileSummary summary, View view) {
    private static final int VALUES = 8;

    void add() {
        MethodShape shape = method.shape();
        String place = Names.place(shape.source(), shape.line());
        into.heading("", method.name(), place.isEmpty() ? "" : " at " + place);
        if (method.total() == 0) {
            into.sentence(
                    shape.counterCount() == 0
                            ? "It has no counters."
                            : summary.header().toolchain().sampled()
                                    ? "It has no samples of its own."
                                    : "It never ran.",
                    Tone.PLAIN);
        } else {
            String entered = shape.graph().hasEntries() && !Places.in(shape)
                    ? ", called " + plural(method.counts().flow().entries(), "time")
                    : "";
            into.sentence(
                    "Rank " + count(method.rank()) + ", with " + Numbers.finePercent(method.share()) + " of the counts"
                            + entered + ".",
                    Tone.PLAIN);
        }
        CallsSection calls = new CallsSection(into, summary, method.name(), view);
        calls.work();
        calls.calls();
        if (Places.in(shape)) {
            PlacesSection.add(into, method.counts(), view);
            return;
        }
        MethodDetail detail = MethodDetails.of(method.counts());
        if (method.total() > 0) {
            into.table(detail.blocks().isEmpty() ? edges(detail) : blocks(detail));
            into.table(branches(detail));
        }
        into.table(sites(detail));
    }

    private Table blocks(MethodDetail detail) {
        Table table = new Table()
                .number("Block")
                .number("Line")
                .number("Count")
                .number("Per op")
                .name("Source");
        int quoted = 0;
        for (BlockCount block : detail.blocks()) {
            table.row(
                    Integer.toString(block.offset()),
                    line(block.line()),
                    count(block.count()),
                    perOperation(block.count()),
                    block.line() == quoted
                            ? ""
                            : view.quote(method.name(), method.shape().source(), block.line()));
            quoted = block.line();
        }
        return table;
    }

    private Table edges(MethodDetail detail) {
        Table table =
                new Table().number("Edge from").number("To").number("Count").number("Per op");
        for (EdgeCount edge : detail.edges()) {
            table.row(
                    Integer.toString(edge.from()),
                    Integer.toString(edge.to()),
                    count(edge.count()),
                    perOperation(edge.count()));
        }
        return table;
    }

    private static Table branches(MethodDetail detail) {
        Table table = new Table()
                .number("Branch at")
                .number("Line")
                .number("Odds")
                .number("Count")
                .words("Goes to");
        for (Branch branch : detail.branches()) {
            boolean first = true;
            for (Side side : branch.total() == 0 ? List.<Side>of() : branch.sides()) {
                table.row(
                        first ? Integer.toString(branch.offset()) : "",
                        first ? line(branch.line()) : "",
                        percent(side.share()),
                        count(side.count()),
                        "block " + side.to() + (side.line() > 0 ? ", line " + side.line() : ""));
                first = false;
            }
        }
        return table;
    }

    private Table sites(MethodDetail detail) {
        Table table = new Table()
                .number("Site at")
                .number("Line")
                .words("Kind")
                .name("Call")
                .number("Share")
                .number("Count")
                .number("Bytes")
                .name("Value");
        for (SiteCounts counts : detail.sites()) {
            Site site = counts.site();
            if (site.kind() == SiteKind.CALL) {
                continue;
            }
            boolean first = true;
            List<SiteValue> shown = view.first(counts.values(), VALUES);
            for (SiteValue value : shown) {
                table.row(
                        first ? Integer.toString(site.offset()) : "",
                        first ? line(site.line()) : "",
                        first
                                ? (site.kind() == SiteKind.CALL_TARGET
                                                ? "call target"
                                                : site.kind().label())
                                        + (site.sampled() ? " (sampled)" : "")
                                : "",
                        first ? Cell.method(site.target()) : "",
                        percent(value.share()),
                        count(value.count()),
                        value.bytes() == 0 ? "" : Numbers.bytes(value.bytes()),
                        Cell.type(value.name()));
                first = false;
            }
            int left = counts.values().size() - shown.size();
            if (left > 0) {
                table.row(
                        "",
                        "",
                        "",
                        "",
                        "",
                        "",
                        "",
                        Cell.of(count(left) + " more").in(Tone.QUIET));
            }
            if (counts.other() != 0) {
                String at = first ? Integer.toString(site.offset()) : "";
                table.row(
                        at,
                        "",
                        "",
                        "",
                        "",
                        count(counts.other()),
                        "",
                        Cell.of("other").in(Tone.QUIET));
            }
        }
        return table;
    }

    private String perOperation(long count) {
        Operation operation = summary.operation();
        return operation == null ? "" : Numbers.brief(operation.per(count));
    }

    private static String line(int line) {
        return line > 0 ? Integer.toString(line) : "";
    }
}
