package dev.pgo.collector.internal.runtime;

import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/** A platform thread and the counters that it has used. The thread is held weakly, since it pins class loaders. */
final class PgoThread extends WeakReference<Thread> {
    final long id;

    @Nullable
    PgoThread nextInBucket;

    // Open addressing by slot id. Only the thread itself adds to it; others replace it whole, under the lock.
    private @Nullable PgoCopy[] copies = new PgoCopy[16];
    private int size;
    private @Nullable String name;
    private @Nullable String judgedName;
    private boolean excluded;

    PgoThread(long id) {
        super(Thread.currentThread());
        this.id = id;
    }

    @Nullable
    PgoCopy find(PgoSlot slot) {
        @Nullable PgoCopy[] table = copies;
        return table[indexOf(table, slot)];
    }

    void add(PgoCopy copy) {
        if (2 * size >= copies.length) {
            @Nullable PgoCopy[] larger = new PgoCopy[2 * copies.length];
            for (PgoCopy old : copies) {
                if (old != null) {
                    larger[indexOf(larger, old.slot)] = old;
                }
            }
            copies = larger;
        }
        copies[indexOf(copies, copy.slot)] = copy;
        size++;
    }

    boolean isDead() {
        Thread thread = get();
        return thread == null || !thread.isAlive();
    }

    /** Folds the counters of a dead thread into their slots' totals. If it fails midway it can be called again. */
    void retire() {
        rememberName();
        PgoCache.drop(id);
        for (int i = 0; i < copies.length; i++) {
            PgoCopy copy = copies[i];
            if (copy != null) {
                copy.slot.retire(copy);
                copies[i] = null;
            }
        }
        copies = new PgoCopy[1];
    }

    void forget() {
        copies = new PgoCopy[16];
        name = null;
        judgedName = null;
        excluded = false;
    }

    /** Threads often name themselves after they start, so the latest name decides. */
    void rememberName() {
        Thread thread = PgoHost.excludesThreads() ? get() : null;
        if (thread != null) {
            name = thread.getName();
        }
    }

    @SuppressWarnings("ReferenceEquality")
    boolean isExcluded() {
        rememberName();
        String latest = name;
        if (latest != judgedName) {
            excluded = PgoHost.excludes(latest);
            judgedName = latest;
        }
        return excluded;
    }

    private static int indexOf(@Nullable PgoCopy[] table, PgoSlot slot) {
        int mask = table.length - 1;
        int index = ((slot.id * 0x9E3779B9) >>> 8) & mask;
        for (PgoCopy copy = table[index]; copy != null && copy.slot != slot; copy = table[index]) {
            index = (index + 1) & mask;
        }
        return index;
    }
}
