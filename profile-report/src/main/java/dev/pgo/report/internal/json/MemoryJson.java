package dev.pgo.report.internal.json;

import dev.pgo.diff.summary.ProfileSummary;
import dev.pgo.diff.summary.ProfileSummary.MemorySummary;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Site;
import dev.pgo.report.internal.section.View;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** What one profile allocated and leaked. Under {@code --per}, each amount is also given per operation. */
record MemoryJson(
        long allocatedBytes,
        Optional<Double> allocatedBytesPerOperation,
        long allocatedObjects,
        Optional<Double> allocatedObjectsPerOperation,
        long nativeAllocatedBytes,
        Optional<Double> nativeAllocatedBytesPerOperation,
        long nativeAllocatedBlocks,
        Optional<Double> nativeAllocatedBlocksPerOperation,
        long nativeLeakedBytes,
        Optional<Double> nativeLeakedBytesPerOperation,
        long nativeLeakedBlocks,
        Optional<Double> nativeLeakedBlocksPerOperation,
        List<Type> types,
        List<HeapSite> sites,
        List<NativeSite> nativeSites) {
    record Type(String name, Heap allocated, double share) {}

    record HeapSite(Where where, String type, Heap allocated, double share) {}

    record NativeSite(
            Where where,
            String target,
            long allocatedBytes,
            Optional<Double> allocatedBytesPerOperation,
            long allocatedBlocks,
            Optional<Double> allocatedBlocksPerOperation,
            long leakedBytes,
            Optional<Double> leakedBytesPerOperation,
            long leakedBlocks,
            Optional<Double> leakedBlocksPerOperation) {}

    record Heap(long bytes, Optional<Double> bytesPerOperation, long count, Optional<Double> countPerOperation)
            implements Json.Inline {}

    record Where(String method, int offset, String source, int line) implements Json.Inline {}

    static MemoryJson of(MemorySummary memory, ProfileSummary summary, View view) {
        Function<MemorySummary.Amount, Heap> per = amount -> new Heap(
                amount.bytes(),
                ShowJson.per(summary, amount.bytes()),
                amount.count(),
                ShowJson.per(summary, amount.count()));
        Heap heap = per.apply(memory.allocated());
        Heap taken = per.apply(memory.nativeAllocated());
        Heap lost = per.apply(memory.nativeLeaked());
        return new MemoryJson(
                heap.bytes,
                heap.bytesPerOperation,
                heap.count,
                heap.countPerOperation,
                taken.bytes,
                taken.bytesPerOperation,
                taken.count,
                taken.countPerOperation,
                lost.bytes,
                lost.bytesPerOperation,
                lost.count,
                lost.countPerOperation,
                Json.each(
                        view.ranked(memory.types()),
                        type -> new Type(type.name(), per.apply(type.allocated()), type.share())),
                Json.each(
                        view.ranked(memory.sites()),
                        site -> new HeapSite(
                                where(site.method(), site.site()),
                                site.type(),
                                per.apply(site.allocated()),
                                site.share())),
                Json.each(
                        view.ranked(memory.nativeSites()),
                        site -> nativeSite(
                                where(site.method(), site.site()),
                                site.site().target(),
                                per.apply(site.allocated()),
                                per.apply(site.leaked()))));
    }

    private static NativeSite nativeSite(Where where, String target, Heap taken, Heap lost) {
        return new NativeSite(
                where,
                target,
                taken.bytes,
                taken.bytesPerOperation,
                taken.count,
                taken.countPerOperation,
                lost.bytes,
                lost.bytesPerOperation,
                lost.count,
                lost.countPerOperation);
    }

    private static Where where(MethodShape method, Site site) {
        return new Where(method.name(), site.offset(), method.source(), site.line());
    }
}
