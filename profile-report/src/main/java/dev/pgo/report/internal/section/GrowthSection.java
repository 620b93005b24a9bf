package dev.pgo.report.internal.section;

import static dev.pgo.report.internal.words.Numbers.bytes;
import static dev.pgo.report.internal.words.Numbers.count;

import dev.pgo.diff.result.MemoryDiff;
import dev.pgo.diff.result.MemoryDiff.Amounts;
import dev.pgo.diff.result.MemoryDiff.SiteGrowth;
import dev.pgo.diff.result.MemoryDiff.TypeGrowth;
import dev.pgo.report.internal.document.Cell;
import dev.pgo.report.internal.document.Document;
import dev.pgo.report.internal.document.Table;
import dev.pgo.report.internal.document.Tone;
import java.util.List;

/** How the use of memory changed: totals, leaks, and the types and sites that grew. */
record GrowthSection(Document into, MemoryDiff memory, View view) {
    private static final int ROWS = 5;

    void add() {
        Table totals = figures("Change").words("");
        total(totals, memory.allocated(), "heap allocated");
        total(totals, memory.nativeAllocated(), "native allocated");
        total(totals, memory.nativeLeaked(), "native leaked");
        into.heading("Memory, per run");
        into.table(totals);
        into.sentence(MemorySection.HEAP_CAVEAT, Tone.QUIET);

        sites("Native leaks that are new or grew", memory.leaks(), "new leak");
        Table types =
                figures("Growth").number("Objects in A").number("Objects in B").name("Type");
        for (TypeGrowth type : view.first(memory.types(), ROWS)) {
            Amounts amounts = type.amounts();
            types.row(
                    growth(amounts),
                    bytes(amounts.bytesA()),
                    bytes(amounts.bytesB()),
                    count(amounts.countA()),
                    count(amounts.countB()),
                    Cell.type(type.type()));
        }
        into.section("Types that grew", types);
        view.more(into, memory.types(), ROWS);
        sites("Sites that grew", memory.sites(), "new");
    }

    private static void total(Table table, Amounts amounts, String name) {
        if (amounts.countA() != 0 || amounts.countB() != 0) {
            table.row(growth(amounts), bytes(amounts.bytesA()), bytes(amounts.bytesB()), name);
        }
    }

    private void sites(String heading, List<SiteGrowth> sites, String whenNew) {
        Table table = figures("Growth")
                .name("What")
                .name("Method")
                .name("Line")
                .words("")
                .quote("Source");
        for (SiteGrowth site : view.first(sites, ROWS)) {
            Amounts amounts = site.amounts();
            table.row(
                    growth(amounts),
                    bytes(amounts.bytesA()),
                    bytes(amounts.bytesB()),
                    Cell.type(site.what()),
                    Cell.method(site.method()),
                    Cell.place(site.source(), site.line()),
                    Cell.of(amounts.isNew() ? whenNew : "").in(Tone.NOTABLE),
                    view.quote(site.method(), site.source(), site.line()));
        }
        into.section(heading, table);
        view.more(into, sites, ROWS);
    }

    private static Table figures(String difference) {
        return new Table().number(difference).number("In A").number("In B");
    }

    private static String growth(Amounts amounts) {
        return (amounts.growth() > 0 ? "+" : "") + bytes((double) amounts.growth());
    }
}
