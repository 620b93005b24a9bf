package dev.pgo.collector.internal.runtime;

import dev.pgo.collector.internal.jdk.DontInline;
import dev.pgo.collector.internal.jdk.ForceInline;
import org.jspecify.annotations.Nullable;

/**
 * One thread's meter of what it has done inside the JDK. The JDK's methods add to it. A measured method reads it on
 * entry, and after each call takes what has been added and sets it back. So a callback takes only what its own calls
 * add, and code that must not count just sets it back.
 *
 * <p>No field can be added to {@link Thread}, so the meter takes the place of the plain object that each thread locks
 * when it is interrupted. That finds it in one load, follows a virtual thread between carriers, and frees it with its
 * thread. Nothing here may call a method that counts.
 */
@SuppressWarnings("UnusedVariable") // The padding keeps other threads' data off the meter's cache line.
public final class PgoWork {
    /** The field of {@link Thread} that holds the meter. */
    public static final String FIELD = PgoHost.HAS_VIRTUAL_THREADS ? "interruptLock" : "blockerLock";

    private static final long OFFSET = PgoHost.UNSAFE.objectFieldOffset(Thread.class, FIELD);
    static final long[] @Nullable [] NO_ROWS = new long[1][];
    private static final PgoWork UNREAD = new PgoWork();

    private long before1, before2, before3, before4, before5, before6;
    public long work;
    public long objects;
    public long bytes;
    private long after1, after2, after3, after4, after5, after6;

    /** Where tests are measured: what the thread is working for, and the table of its {@link PgoSheet}. */
    @Nullable
    PgoTests stretch;

    long[] @Nullable [] rows = NO_ROWS;

    private PgoWork() {}

    /** Returns the lock of a new thread. */
    public static Object create() {
        return new PgoWork();
    }

    /** Gives a meter to a thread that was made without one, and returns it. */
    @DontInline
    public static PgoWork adopt(Thread thread) {
        Object lock = PgoHost.UNSAFE.getReference(thread, OFFSET);
        if (lock instanceof PgoWork meter) {
            return meter;
        }
        if (lock == null || Thread.holdsLock(lock)) {
            return UNREAD;
        }
        synchronized (lock) {
            try {
                PgoHost.UNSAFE.compareAndSetReference(thread, OFFSET, lock, new PgoWork());
            } catch (OutOfMemoryError e) {
                return UNREAD;
            }
        }
        return adopt(thread);
    }

    /** Returns the current thread's meter. */
    @ForceInline
    public static PgoWork current() {
        return PgoHost.UNSAFE.getReference(Thread.currentThread(), OFFSET) instanceof PgoWork meter
                ? meter
                : adopt(Thread.currentThread());
    }

    /** Adds instructions. It repeats {@link #current}, since each level of inlining counts against the JIT's limit. */
    @ForceInline
    public static void add(int instructions) {
        PgoWork meter = PgoHost.UNSAFE.getReference(Thread.currentThread(), OFFSET) instanceof PgoWork own
                ? own
                : adopt(Thread.currentThread());
        meter.work += instructions;
    }

    /** Adds a new object, whose size is kept under a site's id. */
    @ForceInline
    public static void object(Class<?> type, int site) {
        PgoMemory.object(type, site);
        allocated(PgoMemory.instanceSize(site));
    }

    /** Adds a new array. */
    @ForceInline
    public static void array(int length, int layout) {
        allocated(PgoMemory.arrayBytes(length, layout));
    }

    /** Moves the work since a reading to a counter. */
    @ForceInline
    public static void charge(PgoWork meter, long work, long[] counters, int position) {
        long added = meter.work - work;
        if (added != 0) {
            meter.work = work;
            PgoCounters.add(counters, position + 1, added);
        }
    }

    /** Moves the work, objects and bytes since a reading to three counters. */
    @ForceInline
    public static void charge(PgoWork meter, long work, long objects, long bytes, long[] counters, int position) {
        charge(meter, work, counters, position);
        if (meter.objects != objects) {
            PgoCounters.add(counters, position + 2, meter.objects - objects);
            PgoCounters.add(counters, position + 3, meter.bytes - bytes);
            meter.objects = objects;
            meter.bytes = bytes;
        }
    }

    @ForceInline
    static void allocated(long size) {
        PgoWork meter = current();
        meter.objects++;
        meter.bytes += size;
    }
}
