package dev.pgo.collector.internal.runtime;

import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/**
 * One bucket of the table that says which test handed a task to a pool. Tasks are held weakly. It takes no lock, because
 * the scheduler of virtual threads is a pool too, and would deadlock on a lock that a virtual thread is waiting for.
 */
final class PgoTasks {
    private static final long HEAD = PgoHost.UNSAFE.objectFieldOffset(PgoTasks.class, "head");
    private static final PgoTasks[] BUCKETS = new PgoTasks[1 << 13];

    static {
        for (int i = 0; i < BUCKETS.length; i++) {
            BUCKETS[i] = new PgoTasks();
        }
    }

    /** Entries are added only at the head and only dead ones are unlinked, so no race loses a live one. */
    static final class Entry extends WeakReference<Object> {
        final PgoTest test;

        @Nullable
        Entry next;

        Entry(Object task, PgoTest test) {
            super(task);
            this.test = test;
        }
    }

    private volatile @Nullable Entry head;

    private PgoTasks() {}

    static void put(Object task, PgoTest test) {
        PgoTasks bucket = bucketOf(task);
        for (Entry live = firstLive(bucket.head); live != null; live = live.next) {
            if (live.test == test && live.refersTo(task)) {
                return;
            }
            live.next = firstLive(live.next);
        }
        Entry entry = new Entry(task, test);
        Entry first;
        do {
            first = bucket.head;
            entry.next = firstLive(first);
        } while (!PgoHost.UNSAFE.compareAndSetReference(bucket, HEAD, first, entry));
    }

    /** Returns the test that handed a task over, or null if none did or several did. */
    static @Nullable PgoTest find(Object task) {
        PgoTest test = null;
        for (Entry entry = firstLive(bucketOf(task).head); entry != null; entry = firstLive(entry.next)) {
            if (entry.refersTo(task)) {
                if (test != null && test != entry.test) {
                    return null;
                }
                test = entry.test;
            }
        }
        return test;
    }

    private static @Nullable Entry firstLive(@Nullable Entry from) {
        Entry entry = from;
        while (entry != null && (entry.test.over || entry.refersTo(null))) {
            entry = entry.next;
        }
        return entry;
    }

    private static PgoTasks bucketOf(Object task) {
        return BUCKETS[System.identityHashCode(task) & (BUCKETS.length - 1)];
    }
}
