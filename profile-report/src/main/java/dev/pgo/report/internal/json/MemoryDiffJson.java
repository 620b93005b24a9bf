package dev.pgo.report.internal.json;

import dev.pgo.diff.work.MemoryDiff;
import dev.pgo.format.model.SiteKind;
import dev.pgo.report.internal.section.View;
import java.util.List;

/** How the allocations and leaks of two profiles differ. */
record MemoryDiffJson(
        Total allocated,
        Total nativeAllocated,
        Total nativeLeaked,
        List<TypeGrowth> types,
        List<TypeGrowth> shrunkTypes,
        List<SiteGrowth> shrunkSites,
        List<SiteGrowth> sites,
        List<SiteGrowth> leaks) {
    record Amounts(long countA, long bytesA, long countB, long bytesB, boolean new_) implements Json.Inline {}

    record Total(Amounts amounts) {}

    record TypeGrowth(String name, Amounts amounts) {}

    record SiteGrowth(
            String method, int offset, String source, int line, SiteKind kind, String what, Amounts amounts) {}

    static MemoryDiffJson of(MemoryDiff memory, View view) {
        return new MemoryDiffJson(
                new Total(amounts(memory.allocated())),
                new Total(amounts(memory.nativeAllocated())),
                new Total(amounts(memory.nativeLeaked())),
                Json.each(view.ranked(memory.types()), MemoryDiffJson::type),
                Json.each(view.ranked(memory.shrunkTypes()), MemoryDiffJson::type),
                Json.each(view.ranked(memory.shrunkSites()), MemoryDiffJson::site),
                Json.each(view.ranked(memory.sites()), MemoryDiffJson::site),
                Json.each(view.ranked(memory.leaks()), MemoryDiffJson::site));
    }

    private static Amounts amounts(MemoryDiff.Amounts of) {
        return new Amounts(of.countA(), of.bytesA(), of.countB(), of.bytesB(), of.isNew());
    }

    private static TypeGrowth type(MemoryDiff.TypeGrowth type) {
        return new TypeGrowth(type.type(), amounts(type.amounts()));
    }

    private static SiteGrowth site(MemoryDiff.SiteGrowth site) {
        return new SiteGrowth(
                site.method(),
                site.offset(),
                site.source(),
                site.line(),
                site.kind(),
                site.what(),
                amounts(site.amounts()));
    }
}
