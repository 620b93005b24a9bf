package dev.pgo.collector.internal.agent;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** A daemon beside the JVM's own, so that it is not among the threads of the host's group. */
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
