package dev.pgo.collector.internal.agent;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** A daemon thread that does some work at intervals. It is in the JVM's own thread group, where the host does not list it. */
abstract class Timer extends Thread {
    private final Duration period;

    Timer(String name, Duration period) {
        super(currentThread().getThreadGroup().getParent(), name);
        this.period = period;
        setDaemon(true);
    }

    /** Returns how long to wait for the next tick. */
    Duration delay() {
        return period;
    }

    /** Does the work, and returns whether to go on. */
    abstract boolean tick();

    @Override
    public final void run() {
        do {
            long delay = delay().toNanos();
            long due = System.nanoTime() + delay;
            for (long left = delay; left > 0; left = due - System.nanoTime()) {
                LockSupport.parkNanos(left);
                // Some hosts interrupt every thread that they did not start.
                interrupted();
            }
        } while (tick());
    }
}
