package dev.pgo.diff.summary;

import dev.pgo.diff.internal.work.Calls;
import dev.pgo.format.internal.derived.ContextSensitive;
import dev.pgo.format.internal.derived.Unreachable;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Site;
import dev.pgo.format.model.Skipped;
import dev.pgo.format.model.Unsigned;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a profile holds. Shares are fractions of {@link #total()}, and 0 where that is 0.
 *
 * @param inputs the names of the profiles that were summed
 * @param header of the single input; for several, their time span, total runs and whatever else they have in common
 * @param total the sum of all counters
 * @param methodCount how many records the profile has, whatever was selected
 * @param methodsRun how many of them have a count above zero
 * @param methods all records, or the selected ones, hottest first
 * @param phases in their order, or empty
 * @param skipped code that was not measured: all of it, or what the selection names
 * @param memory null unless memory was measured
 * @param operation null unless figures per operation were asked for
 * @param calls the call graph and the work, for pgo's own reports; not API
 */
public record ProfileSummary(
        List<String> inputs,
        Header header,
        double total,
        int methodCount,
        int methodsRun,
        List<MethodSummary> methods,
        List<Phase> phases,
        List<Skipped> skipped,
        @Nullable MemorySummary memory,
        @Nullable Operation operation,
        Calls calls) {

    /**
     * One method's place in a profile.
     *
     * @param counts its raw counts, over all phases
     * @param rank 1 for the hottest method of the whole profile
     * @param total the sum of its counters
     * @param share of the profile's counts
     * @param cumulativeShare of this method and all hotter ones, selected or not
     */
    public record MethodSummary(Counts counts, int rank, double total, double share, double cumulativeShare) {
        /** Returns the method's name. */
        public String name() {
            return counts.shape().name();
        }

        /** Returns the method's schema, source file and line. */
        public MethodShape shape() {
            return counts.shape();
        }
    }

    /**
     * A part of the run.
     *
     * @param began false if every run ended before it
     * @param total the sum of its counters
     */
    public record Phase(String name, boolean began, double total, double share) {}

    /**
     * The method whose every entry counts as one operation.
     *
     * @param entries above zero
     */
    public record Operation(String method, long entries) {
        /** Returns a count or a number of bytes per operation. */
        public double per(long amount) {
            return Unsigned.toDouble(amount) / Unsigned.toDouble(entries);
        }
    }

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

    /** Copies the lists. */
    public ProfileSummary {
        inputs = List.copyOf(inputs);
        methods = List.copyOf(methods);
        phases = List.copyOf(phases);
        skipped = List.copyOf(skipped);
    }

    /** Returns what to divide work by: the operations if they were asked for, or else the runs. */
    public double units() {
        return operation != null ? Unsigned.toDouble(operation.entries()) : header.runs() == 0 ? 1 : header.runsWorth();
    }

    /** Returns the part of the total that is in LLVM's context-sensitive records, which count the program again. */
    public double contextSensitiveTotal() {
        return ContextSensitive.total(calls.profile());
    }

    /** Returns the methods that have a count that no run could reach. */
    public List<String> unreachable() {
        return Unreachable.in(calls.profile());
    }

    /** Returns whether the profile has no count above zero. */
    public boolean isEmpty() {
        return total == 0;
    }
}
