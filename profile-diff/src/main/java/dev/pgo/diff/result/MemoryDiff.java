package dev.pgo.diff.result;

import dev.pgo.format.model.SiteKind;
import java.util.List;

/**
 * How the use of memory changed. Figures are amounts, not shares, and are per run where a profile covers several.
 * Allocations are those that the bytecode asks for, before escape analysis.
 *
 * @param allocated objects and arrays
 * @param nativeAllocated native blocks
 * @param nativeLeaked native blocks that were never freed
 * @param types the types whose bytes grew, by most growth
 * @param sites the allocation and native sites whose bytes grew, by most growth
 * @param leaks the native sites that leak more than they did, by most growth; see {@link Amounts#isNew()}
 */
public record MemoryDiff(
        Amounts allocated,
        Amounts nativeAllocated,
        Amounts nativeLeaked,
        List<TypeGrowth> types,
        List<SiteGrowth> sites,
        List<SiteGrowth> leaks) {

    /** Copies the lists. */
    public MemoryDiff {
        types = List.copyOf(types);
        sites = List.copyOf(sites);
        leaks = List.copyOf(leaks);
    }

    /** Numbers of objects or native blocks, and their bytes, in A and in B. */
    public record Amounts(long countA, long bytesA, long countB, long bytesB) {
        /** Returns how many more bytes B has. */
        public long growth() {
            return bytesB - bytesA;
        }

        /** Returns whether B has some and A had none. */
        public boolean isNew() {
            return countA == 0 && countB != 0;
        }
    }

    /** One type, over all sites, under its name in B. */
    public record TypeGrowth(String type, Amounts amounts) {}

    /**
     * One site, at its place in B.
     *
     * @param method the method's name
     * @param source name of the source file, or empty
     * @param offset of the instruction
     * @param line source line, or 0 if unknown
     * @param kind {@link SiteKind#ALLOCATION} or {@link SiteKind#NATIVE}
     * @param what the type allocated, or the method that a native site calls
     * @param amounts what it allocated or, in {@link MemoryDiff#leaks()}, what it leaked
     */
    public record SiteGrowth(
            String method, String source, int offset, int line, SiteKind kind, String what, Amounts amounts) {}
}
