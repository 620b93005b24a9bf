package dev.pgo.collector.internal.runtime;

import dev.pgo.collector.internal.jdk.DontInline;
import dev.pgo.collector.internal.jdk.ForceInline;
import org.jspecify.annotations.Nullable;

/**
 * Charges each thread's work to the test that it is working for. When tests are measured, every instrumented method
 * starts with {@link PgoCounters#enterForTest}, which gives it counters that belong to that test. A thread that works for no
 * test gets the usual ones.
 *
 * <p>An instance is one stretch of a thread's work. Stretches nest: a task or a class initialiser interrupts the one
 * that was going on, and {@link #resume} returns to it. The methods that are not inlined add nothing to the meter.
 */
@SuppressWarnings("ReferenceEquality")
public final class PgoTests {
    private static volatile @Nullable PgoTestListener listener;

    private final @Nullable PgoTest test;
    private final @Nullable PgoTests outer;
    private final boolean inherited;
    private @Nullable PgoSheet sheet;

    /** How many inner stretches are counted as part of this one. */
    private int merged;

    // The meter when the stretch began. Whatever the JDK adds during it is not the outer stretch's work.
    private final long work;
    private final long objects;
    private final long bytes;

    private PgoTests(@Nullable PgoTest test, PgoWork meter, boolean inherited) {
        this.test = test;
        this.inherited = inherited;
        outer = meter.stretch;
        work = meter.work;
        objects = meter.objects;
        bytes = meter.bytes;
    }

    /** Sends the frameworks' events to a listener. */
    public static void listen(PgoTestListener newListener) {
        listener = newListener;
    }

    /** Passes on a framework's event. */
    @DontInline
    public static void event(@Nullable Object subject, @Nullable Object detail, @Nullable Object more, int event) {
        PgoTestListener current = listener;
        if (current != null) {
            current.on(event, subject, detail, more);
        }
    }

    @DontInline
    static long[] enterSlowly(PgoWork meter, int method) {
        PgoTests stretch = meter.stretch;
        PgoTest test = stretch == null ? null : stretch.test;
        if (stretch == null || test == null || test.over || PgoHeap.isFull()) {
            return PgoCounters.enter(method);
        }
        try {
            PgoSheet sheet = stretch.sheet;
            if (sheet == null) {
                sheet = new PgoSheet(stretch.inherited);
                if (PgoHost.isExcluded() || !test.accept(sheet)) {
                    return PgoCounters.enter(method);
                }
                stretch.sheet = sheet;
            }
            long[] row = sheet.row(method);
            meter.rows = sheet.table;
            row[PgoSlot.ENTRIES]++;
            return row;
        } catch (OutOfMemoryError e) {
            PgoHeap.refused(System.nanoTime());
            return PgoCounters.enter(method);
        }
    }

    /** Returns the test that the current thread is working for, unless that is over. */
    public static @Nullable PgoTest current() {
        PgoTests stretch = PgoWork.current().stretch;
        return stretch == null || stretch.test == null || stretch.test.over ? null : stretch.test;
    }

    /** Has the current thread work for a test. */
    public static void begin(PgoTest test) {
        push(test);
    }

    /** Ends the current thread's work for a test, and whatever an exception left open inside it. */
    public static void end(PgoTest test) {
        PgoWork meter = PgoWork.current();
        for (PgoTests stretch = meter.stretch; stretch != null; stretch = stretch.outer) {
            if (stretch.test == test) {
                stretch.leave(meter);
            }
        }
    }

    /** Counts a call of a benchmark method. */
    @ForceInline
    public static void operation() {
        PgoTests stretch = PgoWork.current().stretch;
        if (stretch != null && stretch.test != null) {
            stretch.test.calls++;
        }
    }

    /** Has the current thread work for no test, until {@link #resume}. */
    @DontInline
    public static void pause() {
        push(null);
    }

    /** Drops what the JDK does for the current thread, until {@link #resume}. Measured methods still count. */
    @DontInline
    public static void mute() {
        PgoTests stretch = PgoWork.current().stretch;
        if (stretch != null) {
            push(stretch.test, stretch.inherited, stretch.test != null);
        }
    }

    /** Has the current thread work for the test that handed a task over, if one did, until {@link #resume}. */
    @DontInline
    public static void takeTask(Object task) {
        push(PgoTasks.find(task));
    }

    /** Goes back to what the current thread was working for. It sets the meter back, so it must not be muted. */
    public static void resume() {
        PgoWork meter = PgoWork.current();
        PgoTests stretch = meter.stretch;
        if (stretch != null && stretch.merged > 0) {
            stretch.merged--;
        } else if (stretch != null) {
            stretch.leave(meter);
        }
    }

    /** Notes that the current thread has made a task for a pool. */
    @DontInline
    public static void handTask(@Nullable Object task) {
        PgoTest test = current();
        if (test != null && task != null && !PgoHeap.isFull()) {
            try {
                PgoTasks.put(task, test);
            } catch (OutOfMemoryError e) {
                PgoHeap.refused(System.nanoTime());
            }
        }
    }

    /** Has a thread that is about to start work for the current thread's test. */
    @DontInline
    public static void startThread(Thread thread) {
        PgoTest test = current();
        if (test != null && !thread.isAlive() && !PgoHeap.isFull()) {
            try {
                PgoWork meter = PgoWork.adopt(thread);
                meter.stretch = new PgoTests(test, meter, true);
            } catch (OutOfMemoryError e) {
                PgoHeap.refused(System.nanoTime());
            }
        }
    }

    /** A new stretch is needed only where the test changes, or a task makes it certain whose work this is. */
    private static void push(@Nullable PgoTest test) {
        PgoTests stretch = PgoWork.current().stretch;
        push(test, false, stretch == null ? test != null : test != stretch.test || stretch.inherited);
    }

    private static void push(@Nullable PgoTest test, boolean inherited, boolean isNew) {
        PgoWork meter = PgoWork.current();
        PgoTests stretch = meter.stretch;
        if (isNew && !PgoHeap.isFull()) {
            try {
                meter.stretch = new PgoTests(test, meter, inherited);
                meter.rows = PgoWork.NO_ROWS;
                return;
            } catch (OutOfMemoryError e) {
                PgoHeap.refused(System.nanoTime());
            }
        }
        if (stretch != null) {
            stretch.merged++;
        }
    }

    private void leave(PgoWork meter) {
        if (sheet != null) {
            sheet.closed = true;
        }
        meter.stretch = outer;
        meter.rows = outer == null || outer.sheet == null ? PgoWork.NO_ROWS : outer.sheet.table;
        meter.work = work;
        meter.objects = objects;
        meter.bytes = bytes;
    }
}
