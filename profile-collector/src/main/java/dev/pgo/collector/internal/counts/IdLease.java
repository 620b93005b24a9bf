package dev.pgo.collector.internal.counts;

import dev.pgo.collector.internal.plan.ProbePlan;
import dev.pgo.collector.internal.probe.MethodIds;
import dev.pgo.collector.internal.runtime.PgoCounters;
import dev.pgo.collector.internal.runtime.PgoMemory;
import dev.pgo.collector.internal.runtime.PgoReceivers;
import dev.pgo.collector.internal.runtime.PgoSlot;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The runtime's ids that one measurement holds. A later measurement gives a method the ids that it had before. So the
 * runtime's tables and the classes' constant pools stop growing, and a frame that still runs the probes of an earlier
 * window can reach no other method's counters.
 */
final class IdLease {
    /** By the hash of a method's name and schema. Its lock guards all leases. */
    private static final Map<Integer, Entry> SPARE = new HashMap<>();

    private static int nativeSites;

    private @Nullable Entry held;
    private boolean released;

    private static final class Entry {
        final int key;
        final int counters;
        final int receivers;
        final int objects;
        final int natives;
        final MethodIds ids;

        @Nullable
        Entry next;

        Entry(int key, ProbePlan plan, PgoSlot slot) {
            this.key = key;
            counters = plan.counterCount;
            receivers = plan.sites.receiverSites;
            objects = plan.sites.objectSites;
            natives = plan.sites.nativeSites;
            ids = new MethodIds(
                    PgoCounters.register(slot),
                    receivers == 0 ? 0 : PgoReceivers.reserve(receivers),
                    objects == 0 ? 0 : PgoMemory.reserve(objects),
                    nativeSites);
        }

        boolean fits(ProbePlan plan) {
            return counters == plan.counterCount
                    && receivers == plan.sites.receiverSites
                    && objects == plan.sites.objectSites
                    && natives == plan.sites.nativeSites;
        }

        void reset(@Nullable PgoSlot slot) {
            PgoCounters.replace(ids.method(), slot);
            PgoReceivers.clear(ids.firstReceiver(), receivers);
            PgoMemory.clear(ids.firstObject(), objects);
        }
    }

    /** Returns the ids of a method whose counters the slot holds. */
    MethodIds take(ProbePlan plan, PgoSlot slot) {
        int key = 31 * plan.sites.shape.name().hashCode() + Long.hashCode(plan.sites.shape.schema());
        synchronized (SPARE) {
            if (released) {
                throw new IllegalStateException("the measurement has ended");
            }
            Entry entry = takeSpare(key, plan);
            if (entry == null) {
                entry = new Entry(key, plan, slot);
                nativeSites += entry.natives;
            } else {
                entry.reset(slot);
            }
            entry.next = held;
            held = entry;
            return entry.ids;
        }
    }

    /** Frees all that the runtime keeps under these ids. */
    void release() {
        synchronized (SPARE) {
            released = true;
            for (Entry entry = held; entry != null; entry = held) {
                held = entry.next;
                entry.reset(null);
                entry.next = SPARE.put(entry.key, entry);
            }
        }
    }

    private static @Nullable Entry takeSpare(int key, ProbePlan plan) {
        Entry previous = null;
        Entry entry = SPARE.get(key);
        while (entry != null && !entry.fits(plan)) {
            previous = entry;
            entry = entry.next;
        }
        if (entry == null) {
            return null;
        } else if (previous != null) {
            previous.next = entry.next;
        } else if (entry.next != null) {
            SPARE.put(key, entry.next);
        } else {
            SPARE.remove(key);
        }
        return entry;
    }
}
