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
import dev.pgo.format.model.MethodShape;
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
        into.table(view.table(memory.types(), ROWS, this::type));
        into.table(view.table(memory.sites(), ROWS, this::site));
        boolean none = memory.nativeAllocated().count() == 0;
        into.heading(
                "Native memory: " + (none ? "none allocated" : amount(memory.nativeAllocated(), "block", "allocated")));
        if (memory.nativeLeaked().count() != 0) {
            into.sentence("Leaked: " + amount(memory.nativeLeaked(), "block", "never freed") + ".", Tone.BAD);
        } else if (!none) {
            into.sentence("Nothing leaked.", Tone.GOOD);
        }
        into.sentence(NATIVE_CAVEAT, Tone.QUIET);
        into.table(view.table(memory.nativeSites(), ROWS, this::nativeSite));
    }

    private String amount(Amount amount, String noun, String fate) {
        return bytes(amount.bytes()) + " " + fate + " in " + plural(amount.count(), noun)
                + (operation == null ? "" : ", " + size(amount) + " per operation");
    }

    private void type(AllocatedType type, Table.Row row) {
        figures(row, type.share(), type.allocated(), type.name());
    }

    private void site(AllocationSite site, Table.Row row) {
        MethodShape method = site.method();
        figures(row, site.share(), site.allocated(), site.type())
                .name("Allocated in", Cell.method(method.name()))
                .line(method.source(), site.site().line())
                .quote(view.quote(method.name(), method.source(), site.site().line()));
    }

    private Table.Row figures(Table.Row row, double share, Amount amount, String type) {
        String objects = operation == null ? count(amount.count()) : Numbers.brief(operation.per(amount.count()));
        return row.number("Share", percent(share))
                .number("Bytes", bytes(amount.bytes()))
                .number("Bytes/op", operation == null ? "" : size(amount))
                .number(title("Objects"), objects)
                .name("Type", Cell.type(type));
    }

    private void nativeSite(NativeSite site, Table.Row row) {
        MethodShape method = site.method();
        Amount leaked = site.leaked();
        row.number(title("Allocated"), size(site.allocated()))
                .number(title("Leaked"), Cell.of(size(leaked)).in(leaked.count() == 0 ? Tone.PLAIN : Tone.BAD))
                .number(
                        "Blocks leaked",
                        count(leaked.count()) + " of " + count(site.allocated().count()))
                .name("Call", Cell.type(site.site().target()))
                .name("Called in", Cell.method(method.name()))
                .under("Line", Cell.place(method.source(), site.site().line()))
                .quote(view.quote(method.name(), method.source(), site.site().line()));
    }

    private String title(String amount) {
        return operation == null ? amount : amount + "/op";
    }

    /** Returns the bytes of an amount, per operation if there is one. */
    private String size(Amount amount) {
        return operation == null ? bytes(amount.bytes()) : bytes(operation.per(amount.bytes()));
    }
}
