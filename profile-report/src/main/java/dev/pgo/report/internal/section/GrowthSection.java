package dev.pgo.report.internal.section;

import static dev.pgo.report.internal.words.Numbers.bytes;
import static dev.pgo.report.internal.words.Numbers.count;

import dev.pgo.diff.work.MemoryDiff;
import dev.pgo.diff.work.MemoryDiff.Amounts;
import dev.pgo.diff.work.MemoryDiff.SiteGrowth;
import dev.pgo.report.internal.document.Cell;
import dev.pgo.report.internal.document.Document;
import dev.pgo.report.internal.document.Table;
import dev.pgo.report.internal.document.Tone;
import dev.pgo.report.internal.words.Numbers;
import java.util.List;

/**
 * How the use of memory changed: totals, leaks, and the types and sites that grew or shrank.
 *
 * @param operations of a run, for figures per operation; 0 for figures per run
 */
record GrowthSection(Document into, MemoryDiff memory, double operations, View view) {
    private static final int ROWS = 5;

    void headline() {
        Amounts heap = memory.allocated();
        into.verdict(
                "B allocates " + size(heap.bytesB()) + " per " + unit() + ", and A " + size(heap.bytesA()) + ".",
                Tone.PLAIN);
    }

    void leaks() {
        sites("Native leaks that are new or grew", memory.leaks(), "new leak");
    }

    private String unit() {
        return operations == 0 ? "run" : "operation";
    }

    void add() {
        Table totals = new Table();
        total(totals, memory.allocated(), "heap allocated");
        total(totals, memory.nativeAllocated(), "native allocated");
        total(totals, memory.nativeLeaked(), "native leaked");
        into.heading("Memory, per " + unit());
        into.table(totals);
        into.sentence(MemorySection.HEAP_CAVEAT, Tone.QUIET);
        sites("Allocations that grew or shrank, by place", memory.changedSites(), "new");
        Table types = view.table(
                memory.changedTypes(),
                ROWS,
                (type, row) -> figures(row, type.amounts())
                        .number("Objects in A", objects(type.amounts().countA()))
                        .number("Objects in B", objects(type.amounts().countB()))
                        .name("Type", Cell.type(type.type())));
        into.section("Allocations that grew or shrank, by type", types);
    }

    private void total(Table table, Amounts amounts, String name) {
        if (amounts.countA() != 0 || amounts.countB() != 0) {
            figures(table.row(), amounts).words("", name);
        }
    }

    private void sites(String heading, List<SiteGrowth> sites, String whenNew) {
        into.section(heading, view.table(sites, ROWS, (site, row) -> {
            String fate = site.amounts().isNew() ? whenNew : site.amounts().countB() == 0 ? "gone" : "";
            figures(row, site.amounts())
                    .name("What", Cell.type(site.what()))
                    .method(site.method())
                    .line(site.source(), site.line())
                    .words("", Cell.of(fate).in(Tone.NOTABLE))
                    .quote(view.quote(site.method(), site.source(), site.line()));
        }));
    }

    private Table.Row figures(Table.Row row, Amounts amounts) {
        return row.number("Change", (amounts.growth() > 0 ? "+" : "") + size(amounts.growth()))
                .number("In A", size(amounts.bytesA()))
                .number("In B", size(amounts.bytesB()));
    }

    private String size(long amount) {
        return bytes((double) amount / (operations == 0 ? 1 : operations));
    }

    private String objects(long amount) {
        return operations == 0 ? count(amount) : Numbers.brief((double) amount / operations);
    }
}
