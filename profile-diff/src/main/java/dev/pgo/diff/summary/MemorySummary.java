package dev.pgo.diff.summary;

import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.Unsigned;
import java.util.List;

/**
 * The memory that a program asked for. Heap figures are what the bytecode requests, before escape analysis. {@link
 * ProfileSummary.Operation#per} turns any figure into one per operation.
 *
 * @param allocated objects and arrays
 * @param nativeAllocated native blocks, whatever became of them
 * @param nativeLeaked native blocks that were never freed and that the garbage collector does not release
 * @param types most bytes first
 * @param sites the allocation sites that ran, most bytes first
 * @param nativeSites the native sites that ran, by leaked and then by allocated bytes
 */
public record MemorySummary(
        Amount allocated,
        Amount nativeAllocated,
        Amount nativeLeaked,
        List<AllocatedType> types,
        List<AllocationSite> sites,
        List<NativeSite> nativeSites) {

    /** A number of objects or native blocks, and their bytes. Both are unsigned. */
    public record Amount(long count, long bytes) {
        static final Amount NONE = new Amount(0, 0);

        Amount plus(Amount addend) {
            return new Amount(Unsigned.add(count, addend.count), Unsigned.add(bytes, addend.bytes));
        }
    }

    /**
     * One type, over all sites.
     *
     * @param share of the allocated bytes
     */
    public record AllocatedType(String name, Amount allocated, double share) {}

    /**
     * An instruction that allocates objects or arrays.
     *
     * @param type what it allocates; of several types, the one with most bytes
     * @param share of the allocated bytes
     */
    public record AllocationSite(MethodShape method, Site site, String type, Amount allocated, double share) {}

    /** A call that allocates native memory. {@link Site#target()} is the method called. */
    public record NativeSite(MethodShape method, Site site, Amount allocated, Amount leaked) {}

    /** Copies the lists. */
    public MemorySummary {
        types = List.copyOf(types);
        sites = List.copyOf(sites);
        nativeSites = List.copyOf(nativeSites);
    }
}
