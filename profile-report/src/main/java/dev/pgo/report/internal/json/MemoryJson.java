package dev.pgo.report.internal.json;

import dev.pgo.diff.summary.ProfileSummary;
import dev.pgo.diff.summary.ProfileSummary.MemorySummary;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Site;
import dev.pgo.report.internal.section.View;
import java.util.List;

/** What one profile allocated and leaked. Under {@code --per}, each amount is also given per operation. */
record MemoryJson(
        Amount allocated,
        Amount nativeAllocated,
        Amount nativeLeaked,
        List<Type> types,
        List<HeapSite> sites,
        List<NativeSite> nativeSites) {

    record Type(String name, Amount allocated, double share) {}

    record HeapSite(Where where, String type, Amount allocated, double share) {}

    record NativeSite(Where where, String target, Amount allocated, Amount leaked) {}

    record Where(String method, int offset, String source, int line) implements Json.Inline {
        Where(MethodShape method, Site site) {
            this(method.name(), site.offset(), method.source(), site.line());
        }
    }

    /** Bytes, and a number of objects or blocks. Their fields are named for what they are of. */
    record Amount(Json.Named bytes, Json.Named bytesPerOperation, Json.Named count, Json.Named countPerOperation)
            implements Json.Inline {
        Amount(ProfileSummary summary, MemorySummary.Amount of, String bytes, String count) {
            this(
                    new Json.Named(bytes, of.bytes()),
                    new Json.Named(bytes + "PerOperation", ShowJson.per(summary, of.bytes())),
                    new Json.Named(count, of.count()),
                    new Json.Named(count + "PerOperation", ShowJson.per(summary, of.count())));
        }
    }

    static MemoryJson of(MemorySummary memory, ProfileSummary summary, View view) {
        return new MemoryJson(
                new Amount(summary, memory.allocated(), "allocatedBytes", "allocatedObjects"),
                new Amount(summary, memory.nativeAllocated(), "nativeAllocatedBytes", "nativeAllocatedBlocks"),
                new Amount(summary, memory.nativeLeaked(), "nativeLeakedBytes", "nativeLeakedBlocks"),
                Json.each(
                        view.ranked(memory.types()),
                        type -> new Type(
                                type.name(), new Amount(summary, type.allocated(), "bytes", "count"), type.share())),
                Json.each(
                        view.ranked(memory.sites()),
                        site -> new HeapSite(
                                new Where(site.method(), site.site()),
                                site.type(),
                                new Amount(summary, site.allocated(), "bytes", "count"),
                                site.share())),
                Json.each(
                        view.ranked(memory.nativeSites()),
                        site -> new NativeSite(
                                new Where(site.method(), site.site()),
                                site.site().target(),
                                new Amount(summary, site.allocated(), "allocatedBytes", "allocatedBlocks"),
                                new Amount(summary, site.leaked(), "leakedBytes", "leakedBlocks"))));
    }
}
