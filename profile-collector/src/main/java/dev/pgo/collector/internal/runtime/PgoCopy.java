package dev.pgo.collector.internal.runtime;

import org.jspecify.annotations.Nullable;

/** One platform thread's counters of one slot, linked with the other threads'. */
final class PgoCopy {
    final PgoSlot slot;
    final PgoThread thread;
    final long[] counters;

    @Nullable
    PgoCopy previous;

    @Nullable
    PgoCopy next;

    PgoCopy(PgoSlot slot, PgoThread thread, long[] counters) {
        this.slot = slot;
        this.thread = thread;
        this.counters = counters;
    }
}
