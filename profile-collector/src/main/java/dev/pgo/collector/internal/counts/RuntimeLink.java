package dev.pgo.collector.internal.counts;

import dev.pgo.collector.internal.jdk.MiscUnsafe;
import dev.pgo.collector.internal.runtime.PgoAgent;
import dev.pgo.collector.internal.runtime.PgoHeap;
import dev.pgo.collector.internal.runtime.PgoHost;
import dev.pgo.format.internal.name.Wildcards;
import java.lang.instrument.Instrumentation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Answers the runtime's calls. A failure here costs a note in the profile, and never reaches the host. */
public final class RuntimeLink implements PgoAgent {
    private final Instrumentation jvm;
    private volatile ReceiverNames typeNames = new ReceiverNames();
    private volatile List<String> excludedThreads = List.of();

    /** Null between two windows. A call that began during a window can still run its probes then. */
    private volatile @Nullable Measurement measurement;

    public RuntimeLink(Instrumentation jvm) {
        this.jvm = jvm;
        // The first real call may come with the stack nearly full, where a class could fail to initialise for good.
        typeNames.of(getClass());
    }

    /** Sends the runtime's calls to a measurement. */
    public void begin(Measurement next, List<String> excluded) {
        measurement = next;
        excludedThreads = excluded;
        PgoHost.begin(!excluded.isEmpty());
    }

    /** Lets go of the measurement, which has been released. */
    public void end() {
        PgoHost.end();
        measurement = null;
        typeNames = new ReceiverNames();
    }

    @Override
    public String nameOf(Class<?> type) {
        return typeNames.of(type);
    }

    @Override
    public boolean excludes(String threadName) {
        List<String> excluded = excludedThreads;
        for (int i = 0; i < excluded.size(); i++) {
            if (Wildcards.matches(excluded.get(i), threadName)) {
                return true;
            }
        }
        return false;
    }

    @Override
    public boolean phaseMethodEntered(int phase) {
        Measurement current = measurement;
        return current != null && current.countTowardsPhase(phase);
    }

    /** No constructor runs for the sample, so no finalizer does either. */
    @Override
    public long instanceSize(Class<?> type) {
        if (PgoHeap.isFull()) {
            return 0;
        }
        long askedAt = System.nanoTime();
        try {
            return jvm.getObjectSize(MiscUnsafe.getUnsafe().allocateInstance(type));
        } catch (OutOfMemoryError e) {
            PgoHeap.refused(askedAt);
            return 0;
        } catch (InstantiationException e) {
            return 0;
        }
    }

    @Override
    public void blockAllocated(long address, long bytes, int site) {
        Measurement current = measurement;
        if (current == null || !current.ledger.knows(site) || PgoHeap.isFull()) {
            return;
        }
        long askedAt = System.nanoTime();
        try {
            current.ledger.blockAllocated(address, bytes, site, current.phases.currentLayer());
        } catch (OutOfMemoryError e) {
            PgoHeap.refused(askedAt);
        }
    }

    @Override
    public void blockFreed(long address) {
        Measurement current = measurement;
        if (current != null) {
            current.ledger.blockFreed(address);
        }
    }

    @Override
    public void bufferAllocated(long bytes, int site) {
        Measurement current = measurement;
        if (current != null && current.ledger.knows(site)) {
            current.ledger.managed(bytes, site, current.phases.currentLayer());
        }
    }

    @Override
    public void segmentAllocated(Object segment, Object allocator, int site) {
        Measurement current = measurement;
        if (current == null || !current.ledger.knows(site) || PgoHeap.isFull()) {
            return;
        }
        long askedAt = System.nanoTime();
        try {
            current.ledger.segmentAllocated(segment, allocator, site, current.phases.currentLayer());
        } catch (OutOfMemoryError e) {
            PgoHeap.refused(askedAt);
        } catch (LinkageError e) {
            current.caveats.note("Arenas are measured from Java 21 on, and this JVM is older.");
        }
    }
}
