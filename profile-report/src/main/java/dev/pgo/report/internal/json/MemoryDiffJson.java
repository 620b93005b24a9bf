package dev.pgo.report.internal.json;

import dev.pgo.diff.work.MemoryDiff;
import dev.pgo.report.internal.section.View;
import java.util.List;

/** How the allocations and leaks of two profiles differ. */
record MemoryDiffJson(
        Amounts allocated,
        Amounts nativeAllocated,
        Amounts nativeLeaked,
        List<TypeGrowth> types,
        List<TypeGrowth> shrunkTypes,
        List<SiteGrowth> shrunkSites,
        List<SiteGrowth> sites,
        List<SiteGrowth> leaks) {
    record Amounts(long countA, long bytesA, long countB, long bytesB, boolean new_) {}

    record TypeGrowth(String name, long countA, long bytesA, long countB, long bytesB, boolean new_) {}

    record SiteGrowth(
            String method,
            int offset,
            String source,
            int line,
            String kind,
            String what,
            long countA,
            long bytesA,
            long countB,
            long bytesB,
            boolean new_) {}

    static MemoryDiffJson of(MemoryDiff memory, View view) {
        return new MemoryDiffJson(
                amounts(memory.allocated()),
                amounts(memory.nativeAllocated()),
                amounts(memory.nativeLeaked()),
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
        MemoryDiff.Amounts of = type.amounts();
        return new TypeGrowth(type.type(), of.countA(), of.bytesA(), of.countB(), of.bytesB(), of.isNew());
    }

    private static SiteGrowth site(MemoryDiff.SiteGrowth site) {
        MemoryDiff.Amounts of = site.amounts();
        return new SiteGrowth(
                site.method(),
                site.offset(),
                site.source(),
                site.line(),
                site.kind().label(),
                site.what(),
                of.countA(),
                of.bytesA(),
                of.countB(),
                of.bytesB(),
                of.isNew());
    }
}
