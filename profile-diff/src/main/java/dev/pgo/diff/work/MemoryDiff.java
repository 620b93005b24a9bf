package dev.pgo.diff.work;

import dev.pgo.format.model.SiteKind;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * How the use of memory changed. Figures are amounts, not shares, and are per run where a profile covers several.
 * Allocations are those that the bytecode asks for, before escape analysis. In a comparison per operation,
 * A's amounts are scaled to as many operations as a run of B did.
 *
 * @param allocated objects and arrays
 * @param nativeAllocated native blocks
 * @param nativeLeaked native blocks that were never freed
 * @param types the types whose bytes grew, by most growth
 * @param sites the allocation and native sites whose bytes grew, by most growth
 * @param leaks the native sites that leak more than they did, by most growth; see {@link Amounts#isNew()}
 * @param shrunkTypes the types whose bytes shrank, by most saving
 * @param shrunkSites the sites whose bytes shrank, likewise
 */
public record MemoryDiff(
        Amounts allocated,
        Amounts nativeAllocated,
        Amounts nativeLeaked,
        List<TypeGrowth> types,
        List<SiteGrowth> sites,
        List<SiteGrowth> leaks,
        List<TypeGrowth> shrunkTypes,
        List<SiteGrowth> shrunkSites) {

    /** Copies the lists. */
    public MemoryDiff {
        types = List.copyOf(types);
        sites = List.copyOf(sites);
        leaks = List.copyOf(leaks);
        shrunkTypes = List.copyOf(shrunkTypes);
        shrunkSites = List.copyOf(shrunkSites);
    }

    /** Returns the types that grew or shrank, largest change first. */
    public List<TypeGrowth> changedTypes() {
        return bySize(types, shrunkTypes, TypeGrowth::amounts);
    }

    /** Returns the sites that grew or shrank, largest change first. */
    public List<SiteGrowth> changedSites() {
        return bySize(sites, shrunkSites, SiteGrowth::amounts);
    }

    private static <T> List<T> bySize(List<T> grown, List<T> shrunk, Function<T, Amounts> amounts) {
        return Stream.concat(grown.stream(), shrunk.stream())
                .sorted(Comparator.comparingLong(
                        each -> -Math.abs(amounts.apply(each).growth())))
                .toList();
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
     * One site, at its place in B, or in A if it allocates there alone.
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
