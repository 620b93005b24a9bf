package dev.pgo.report.internal.section;

import static dev.pgo.report.internal.words.Numbers.bytes;
import static dev.pgo.report.internal.words.Numbers.count;
import static dev.pgo.report.internal.words.Numbers.percent;
import static dev.pgo.report.internal.words.Numbers.plural;

import dev.pgo.diff.summary.ProfileSummary.MemorySummary;
import dev.pgo.diff.summary.ProfileSummary.MemorySummary.AllocatedType;
import dev.pgo.diff.summary.ProfileSummary.MemorySummary.AllocationSite;
import dev.pgo.diff.summary.ProfileSummary.MemorySummary.Amount;
import dev.pgo.diff.summary.ProfileSummary.MemorySummary.NativeSite;
import dev.pgo.diff.summary.ProfileSummary.Operation;
import dev.pgo.report.internal.document.Cell;
import dev.pgo.report.internal.document.Document;
import dev.pgo.report.internal.document.Table;
import dev.pgo.report.internal.document.Tone;
import dev.pgo.report.internal.words.Numbers;
import org.jspecify.annotations.Nullable;

/** The memory that one profile asked for, ranked by type and by site. */
record MemorySection(
        Document into, MemorySummary memory, @Nullable Operation operation, View view) {
    static final String HEAP_CAVEAT = "These are the allocations that the bytecode asks for, before escape analysis.";
    static final String NATIVE_CAVEAT = "Memory that native code allocates itself, as with malloc in JNI, is not seen.";

    private static final int ROWS = 5;

    void add() {
        into.heading("Heap: " + amount(memory.allocated(), "object", "allocated"));
        into.sentence(HEAP_CAVEAT, Tone.QUIET);
        into.table(types());
        view.more(into, memory.types(), ROWS);
        into.table(sites());
        view.more(into, memory.sites(), ROWS);

        boolean none = memory.nativeAllocated().count() == 0;
        into.heading(
                "Native memory: " + (none ? "none allocated" : amount(memory.nativeAllocated(), "block", "allocated")));
        if (memory.nativeLeaked().count() != 0) {
            into.sentence("Leaked: " + amount(memory.nativeLeaked(), "block", "never freed") + ".", Tone.BAD);
        } else if (!none) {
            into.sentence("Nothing leaked.", Tone.GOOD);
        }
        into.sentence(NATIVE_CAVEAT, Tone.QUIET);
        into.table(nativeSites());
        view.more(into, memory.nativeSites(), ROWS);
    }

    private String amount(Amount amount, String noun, String fate) {
        return bytes(amount.bytes()) + " " + fate + " in " + plural(amount.count(), noun)
                + (operation == null ? "" : ", " + perOperation(amount) + " per operation");
    }

    private Table types() {
        Table table = figures().name("Type");
        for (AllocatedType type : view.first(memory.types(), ROWS)) {
            Amount amount = type.allocated();
            table.row(
                    percent(type.share()),
                    bytes(amount.bytes()),
                    perOperation(amount),
                    objects(amount),
                    Cell.type(type.name()));
        }
        return table;
    }

    private Table sites() {
        Table table = figures().name("Type").name("Allocated in").name("Line").quote("Source");
        for (AllocationSite site : view.first(memory.sites(), ROWS)) {
            String method = site.method().name();
            String source = site.method().source();
            table.row(
                    percent(site.share()),
                    bytes(site.allocated().bytes()),
                    perOperation(site.allocated()),
                    objects(site.allocated()),
                    Cell.type(site.type()),
                    Cell.method(method),
                    Cell.place(source, site.site().line()),
                    view.quote(method, source, site.site().line()));
        }
        return table;
    }

    private Table figures() {
        return new Table()
                .number("Share")
                .number("Bytes")
                .number("Bytes/op")
                .number(operation == null ? "Objects" : "Objects/op");
    }

    private String objects(Amount amount) {
        return operation == null ? count(amount.count()) : Numbers.brief(operation.per(amount.count()));
    }

    private Table nativeSites() {
        String unit = operation == null ? "" : "/op";
        Table table = new Table()
                .number("Allocated" + unit)
                .number("Leaked" + unit)
                .number("Blocks leaked")
                .name("Call")
                .name("Called in")
                .under("Line")
                .quote("Source");
        for (NativeSite site : view.first(memory.nativeSites(), ROWS)) {
            String method = site.method().name();
            String source = site.method().source();
            Tone tone = site.leaked().count() == 0 ? Tone.PLAIN : Tone.BAD;
            table.row(
                    operation == null ? bytes(site.allocated().bytes()) : perOperation(site.allocated()),
                    Cell.of(operation == null ? bytes(site.leaked().bytes()) : perOperation(site.leaked()))
                            .in(tone),
                    count(site.leaked().count()) + " of "
                            + count(site.allocated().count()),
                    Cell.type(site.site().target()),
                    Cell.method(method),
                    Cell.place(source, site.site().line()),
                    view.quote(method, source, site.site().line()));
        }
        return table;
    }

    private String perOperation(Amount amount) {
        return operation == null ? "" : bytes(operation.per(amount.bytes()));
    }
}
