package dev.pgo.collector.internal.counts;

import dev.pgo.collector.internal.code.StableNames;
import dev.pgo.collector.internal.plan.CountSolver;
import dev.pgo.collector.internal.plan.ProbePlan;
import dev.pgo.collector.internal.plan.WatchedInstruction;
import dev.pgo.collector.internal.probe.MethodIds;
import dev.pgo.collector.internal.runtime.PgoMemory;
import dev.pgo.collector.internal.runtime.PgoReceivers;
import dev.pgo.collector.internal.runtime.PgoSite;
import dev.pgo.collector.internal.runtime.PgoSlot;
import dev.pgo.format.internal.tests.TestRun;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Histogram;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.SiteKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** One instrumented method: its place in the runtime, and how to read its counts from there. */
final class MeasuredMethod implements Comparable<MeasuredMethod> {
    final MethodShape shape;
    final MethodIds ids;
    final List<WatchedInstruction> watches;
    final boolean hasNativeSites;

    /** The counts at the start of each phase after the first, in order of time; null where there were none. */
    final List<@Nullable Counts> atBoundaries = new ArrayList<>(0);

    private final long classChecksum;
    private final CountSolver solver;
    private final PgoSlot slot;

    MeasuredMethod(ProbePlan plan, long classChecksum, IdLease lease, NativeLedger ledger) {
        this.shape = plan.sites.shape;
        this.watches = plan.sites.watches;
        this.hasNativeSites = plan.sites.nativeSites > 0;
        this.classChecksum = classChecksum;
        this.solver = plan.solver();
        this.slot = new PgoSlot(plan.counterCount);
        this.ids = lease.take(plan, slot);
        if (plan.sites.nativeSites > 0) {
            ledger.reserve(ids.firstNative() + plan.sites.nativeSites);
        }
    }

    /** Returns the counts so far, with native sites empty, or null if the method has not run. */
    @Nullable
    Counts read() {
        long[] counters = slot.sum();
        if (counters == null) {
            return null;
        }
        long[] reached = new long[watches.size()];
        long[] values = solver.solve(counters, reached);
        List<Histogram> sites = new ArrayList<>(reached.length);
        for (int i = 0; i < reached.length; i++) {
            sites.add(histogram(watches.get(i), reached[i], counters));
        }
        return Counts.of(shape, values, sites);
    }

    /** Returns what one row of its counters stands for, in the terms of a profile's work and allocated bytes. */
    TestRun.Cost cost(long[] counters) {
        long[] reached = new long[watches.size()];
        long[] values = solver.solve(counters, reached);
        long work = 0;
        long bytes = 0;
        for (int block = 0; block < shape.blocks().size(); block++) {
            work += values[1 + block] * shape.blocks().get(block).instructions();
        }
        for (int i = 0; i < reached.length; i++) {
            SiteKind kind = shape.sites().get(i).kind();
            if (kind == SiteKind.WORK || kind == SiteKind.ALLOCATION) {
                for (Histogram.Value value :
                        histogram(watches.get(i), reached[i], counters).values()) {
                    work += kind == SiteKind.WORK ? value.count() : 0;
                    bytes += value.bytes();
                }
            }
        }
        return new TestRun.Cost(shape.name(), values[0], work, bytes);
    }

    /** Returns whether the method has run, and every call has returned. It must be named {@code main}. */
    boolean alwaysReturned() {
        long[] counters = slot.sum();
        return counters != null && solver.returns(counters) == counters[PgoSlot.ENTRIES];
    }

    private Histogram histogram(WatchedInstruction watch, long reached, long[] counters) {
        return switch (watch.kind()) {
            case RECEIVER -> receivers(watch, reached, counters);
            case OBJECT -> {
                long size = PgoMemory.instanceSize(ids.firstObject() + watch.slot());
                yield allocations(watch, size == 0 ? 0 : reached, reached * size);
            }
            case ARRAY -> allocations(watch, counters[watch.counter()] == 0 ? 0 : reached, counters[watch.counter()]);
            case NESTED_ARRAY -> {
                List<Histogram.Value> levels = new ArrayList<>();
                for (int level = 0, at = watch.counter(); level < watch.levels(); level++, at += 2) {
                    levels.add(new Histogram.Value(
                            typeName(watch.type().substring(level)), counters[at], counters[at + 1]));
                }
                yield new Histogram(levels, 0);
            }
            case JDK_WORK -> charged("jdk", counters[watch.counter()], 0);
            case JDK_ALLOCATION ->
                charged("(in the JDK)", counters[watch.counter() + 1], counters[watch.counter() + 2]);
            default -> Histogram.EMPTY;
        };
    }

    private Histogram receivers(WatchedInstruction watch, long calls, long[] counters) {
        int id = ids.firstReceiver() + watch.slot();
        String first = PgoReceivers.name(id, 0);
        if (first == null) {
            return Histogram.EMPTY;
        }
        List<Histogram.Value> values = new ArrayList<>();
        for (int rank = 1; rank < PgoReceivers.RANKS; rank++) {
            String name = PgoReceivers.name(id, rank);
            if (name != null) {
                values.add(new Histogram.Value(name, counters[watch.counter() + rank - 1]));
            }
        }
        long left = calls;
        long other = 0;
        PgoSite site = PgoReceivers.unranked(id);
        if (site != null) {
            Map<String, Integer> numbers = site.numbers();
            long[] counts = site.counts();
            other = counts[PgoSite.OTHERS];
            left -= other + counts[PgoSite.NULLS];
            for (Map.Entry<String, Integer> type : numbers.entrySet()) {
                values.add(new Histogram.Value(type.getKey(), counts[type.getValue()]));
            }
        }
        for (Histogram.Value value : values) {
            left -= value.count();
        }
        values.add(new Histogram.Value(first, Math.max(0, left)));
        return new Histogram(values, other);
    }

    private static Histogram allocations(WatchedInstruction watch, long count, long bytes) {
        return count == 0
                ? Histogram.EMPTY
                : new Histogram(List.of(new Histogram.Value(typeName(watch.type()), count, bytes)), 0);
    }

    private static Histogram charged(String name, long count, long bytes) {
        return count <= 0 ? Histogram.EMPTY : new Histogram(List.of(new Histogram.Value(name, count, bytes)), 0);
    }

    private static String typeName(String descriptor) {
        return StableNames.of(Type.getType(descriptor).getClassName());
    }

    /** Orders as a profile does, and two definitions of one method the same way whichever was loaded first. */
    @Override
    public int compareTo(MeasuredMethod other) {
        int byShape = shape.compareTo(other.shape);
        return byShape != 0 ? byShape : Long.compare(classChecksum, other.classChecksum);
    }
}
