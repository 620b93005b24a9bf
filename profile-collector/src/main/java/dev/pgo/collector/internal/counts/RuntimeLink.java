package dev.pgo.collector.internal.counts;

import dev.pgo.collector.internal.jdk.MiscUnsafe;
import dev.pgo.collector.internal.runtime.PgoAgent;
import dev.pgo.format.support.Glob;
import java.lang.instrument.Instrumentation;
import java.util.List;

/** Answers the runtime's calls. A failure here costs a note in the profile, and never reaches the host. */
public final class RuntimeLink implements PgoAgent {
    private static final String LEDGER_FULL =
            "The heap was full when the agent booked native memory, so some blocks are missing. Raise -Xmx.";

    private final Measurement measurement;
    private final Instrumentation jvm;
    private final List<Glob> excludedThreads;
    private final TypeNames typeNames = new TypeNames();

    public RuntimeLink(Measurement measurement, Instrumentation jvm, List<Glob> excludedThreads) {
        this.measurement = measurement;
        this.jvm = jvm;
        this.excludedThreads = excludedThreads;
        // The first real call may come with the stack nearly full, where a class could fail to initialise for good.
        typeNames.of(getClass());
    }

    @Override
    public String nameOf(Class<?> type) {
        return typeNames.of(type);
    }

    @Override
    public boolean excludes(String threadName) {
        for (int i = 0; i < excludedThreads.size(); i++) {
            if (excludedThreads.get(i).matches(threadName)) {
                return true;
            }
        }
        return false;
    }

    @Override
    public boolean phaseMethodEntered(int phase) {
        return measurement.approach(phase);
    }

    /** No constructor runs for the sample, so no finalizer does either. */
    @Override
    public long instanceSize(Class<?> type) {
        try {
            return jvm.getObjectSize(MiscUnsafe.getUnsafe().allocateInstance(type));
        } catch (InstantiationException | OutOfMemoryError e) {
            return 0;
        }
    }

    @Override
    public void blockAllocated(long address, long bytes, int site) {
        try {
            measurement.ledger.blockAllocated(address, bytes, site, measurement.phases.currentLayer());
        } catch (OutOfMemoryError e) {
            measurement.caveats.note(LEDGER_FULL);
        }
    }

    @Override
    public void blockFreed(long address) {
        measurement.ledger.blockFreed(address);
    }

    @Override
    public void bufferAllocated(long bytes, int site) {
        measurement.ledger.managed(bytes, site, measurement.phases.currentLayer());
    }

    @Override
    public void segmentAllocated(Object segment, Object allocator, int site) {
        try {
            measurement.ledger.segmentAllocated(segment, allocator, site, measurement.phases.currentLayer());
        } catch (OutOfMemoryError e) {
            measurement.caveats.note(LEDGER_FULL);
        } catch (LinkageError e) {
            measurement.caveats.note("Arenas are measured from Java 21 on, and this JVM is older.");
        }
    }
}
