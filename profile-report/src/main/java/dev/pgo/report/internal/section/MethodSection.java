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
import dev.pgo.diff.internal.work.Calls;
import dev.pgo.diff.summary.ProfileSummary;
import dev.pgo.diff.summary.ProfileSummary.MethodSummary;
import dev.pgo.format.internal.place.Places;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.SiteKind;
import dev.pgo.format.model.Toolchain.CompilerRules;
import dev.pgo.report.internal.document.Cell;
import dev.pgo.report.internal.document.Document;
import dev.pgo.report.internal.document.Table;
import dev.pgo.report.internal.document.Tone;
import dev.pgo.report.internal.words.Names;
import dev.pgo.report.internal.words.Numbers;
import java.util.ArrayList;
import java.util.List;

/** The inside of one method: its blocks, branch odds and sites. */
record MethodSection(Document into, MethodSummary method, ProfileSummary summary, View view) {
    private static final int VALUES = 8;

    private record ValueRow(String share, String count, String bytes, Cell name) {}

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
            String entered = Calls.timesCalled(method.counts())
                    .map(times -> ", called " + plural(times, "time"))
                    .orElse("");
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
        MethodDetail detail = MethodDetail.of(method.counts());
        if (method.total() > 0) {
            into.table(detail.blocks().isEmpty() ? edges(detail) : blocks(detail));
            into.table(branches(detail));
        }
        into.table(sites(detail));
        if (method.total() > 0 && isNumbered()) {
            into.sentence(FlipWords.PLACES, Tone.QUIET);
        }
    }

    /** Returns whether the blocks are bare counters, as LLVM's and GCC's are without their code. */
    private boolean isNumbered() {
        return summary.header().toolchain().rules().heat() == CompilerRules.Heat.COUNTERS
                && method.shape().code() == null;
    }

    private Table blocks(MethodDetail detail) {
        Table table = new Table();
        int quoted = 0;
        for (BlockCount block : detail.blocks()) {
            String source = block.line() == quoted
                    ? ""
                    : view.quote(method.name(), method.shape().source(), block.line());
            counted(
                            table.row()
                                    .number("Block", (isNumbered() ? "#" : "") + block.offset())
                                    .number("Line", line(block.line())),
                            block.count())
                    .name("Source", source);
            quoted = block.line();
        }
        return table;
    }

    private Table edges(MethodDetail detail) {
        Table table = new Table();
        for (EdgeCount edge : detail.edges()) {
            counted(
                    table.row()
                            .number("Edge from", Integer.toString(edge.from()))
                            .number("To", Integer.toString(edge.to())),
                    edge.count());
        }
        return table;
    }

    private Table.Row counted(Table.Row row, long count) {
        return row.number("Count", count(count)).number("Per op", ShowSections.perOperation(summary, count));
    }

    private static Table branches(MethodDetail detail) {
        Table table = new Table();
        for (Branch branch : detail.branches()) {
            boolean first = true;
            for (Side side : branch.total() == 0 ? List.<Side>of() : branch.sides()) {
                table.row()
                        .number("Branch at", first ? Integer.toString(branch.offset()) : "")
                        .number("Line", first ? line(branch.line()) : "")
                        .number("Odds", percent(side.share()))
                        .number("Count", count(side.count()))
                        .words("Goes to", "block " + side.to() + (side.line() > 0 ? ", line " + side.line() : ""));
                first = false;
            }
        }
        return table;
    }

    private Table sites(MethodDetail detail) {
        Table table = new Table();
        for (SiteCounts counts : detail.sites()) {
            Site site = counts.site();
            String kind = Names.kind(site.kind()) + (site.sampled() ? " (sampled)" : "");
            boolean first = true;
            for (ValueRow value : site.kind() == SiteKind.CALL ? List.<ValueRow>of() : values(counts)) {
                table.row()
                        .number("Site at", first ? Integer.toString(site.offset()) : "")
                        .number("Line", first ? line(site.line()) : "")
                        .words("Kind", first ? kind : "")
                        .name("Call", Cell.method(first ? site.target() : ""))
                        .number("Share", value.share)
                        .number("Count", value.count)
                        .number("Bytes", value.bytes)
                        .name("Value", value.name);
                first = false;
            }
        }
        return table;
    }

    private List<ValueRow> values(SiteCounts counts) {
        List<ValueRow> rows = new ArrayList<>();
        for (SiteValue value : view.first(counts.values(), VALUES)) {
            String bytes = value.bytes() == 0 ? "" : Numbers.bytes(value.bytes());
            rows.add(new ValueRow(percent(value.share()), count(value.count()), bytes, Cell.type(value.name())));
        }
        int left = view.leftOut(counts.values(), VALUES);
        if (left > 0) {
            rows.add(new ValueRow("", "", "", Cell.of(count(left) + " more").in(Tone.QUIET)));
        }
        if (counts.other() != 0) {
            rows.add(
                    new ValueRow("", count(counts.other()), "", Cell.of("other").in(Tone.QUIET)));
        }
        return rows;
    }

    private static String line(int line) {
        return line > 0 ? Integer.toString(line) : "";
    }
}
