package dev.pgo.report.internal.section;

import static dev.pgo.report.internal.words.Numbers.bytes;
import static dev.pgo.report.internal.words.Numbers.count;

import dev.pgo.diff.work.MemoryDiff;
import dev.pgo.diff.work.MemoryDiff.Amounts;
import dev.pgo.diff.work.MemoryDiff.SiteGrowth;
import dev.pgo.diff.work.MemoryDiff.TypeGrowth;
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
        Table totals = figures().words("");
        total(totals, memory.allocated(), "heap allocated");
        total(totals, memory.nativeAllocated(), "native allocated");
        total(totals, memory.nativeLeaked(), "native leaked");
        into.heading("Memory, per " + unit());
        into.table(totals);
        into.sentence(MemorySection.HEAP_CAVEAT, Tone.QUIET);
        sites("Allocations that grew or shrank, by place", memory.changedSites(), "new");
        Table types = figures().number("Objects in A").number("Objects in B").name("Type");
        for (TypeGrowth type : view.first(memory.changedTypes(), ROWS)) {
            Amounts amounts = type.amounts();
            types.row(
                    growth(amounts),
                    size(amounts.bytesA()),
                    size(amounts.bytesB()),
                    objects(amounts.countA()),
                    objects(amounts.countB()),
                    Cell.type(type.type()));
        }
        into.section("Allocations that grew or shrank, by type", types);
        view.more(into, memory.changedTypes(), ROWS);
    }

    private void total(Table table, Amounts amounts, String name) {
        if (amounts.countA() != 0 || amounts.countB() != 0) {
            table.row(growth(amounts), size(amounts.bytesA()), size(amounts.bytesB()), name);
        }
    }

    private void sites(String heading, List<SiteGrowth> sites, String whenNew) {
        Table table =
                figures().name("What").name("Method").name("Line").words("").quote("Source");
        for (SiteGrowth site : view.first(sites, ROWS)) {
            Amounts amounts = site.amounts();
            table.row(
                    growth(amounts),
                    size(amounts.bytesA()),
                    size(amounts.bytesB()),
                    Cell.type(site.what()),
                    Cell.method(site.method()),
                    Cell.place(site.source(), site.line()),
                    Cell.of(amounts.isNew() ? whenNew : amounts.countB() == 0 ? "gone" : "")
                            .in(Tone.NOTABLE),
                    view.quote(site.method(), site.source(), site.line()));
        }
        into.section(heading, table);
        view.more(into, sites, ROWS);
    }

    private static Table figures() {
        return new Table().number("Change").number("In A").number("In B");
    }

    private String growth(Amounts amounts) {
        return (amounts.growth() > 0 ? "+" : "") + size(amounts.growth());
    }

    private String size(long amount) {
        return bytes((double) amount / (operations == 0 ? 1 : operations));
    }

    private String objects(long amount) {
        return operations == 0 ? count(amount) : Numbers.brief((double) amount / operations);
    }
}
