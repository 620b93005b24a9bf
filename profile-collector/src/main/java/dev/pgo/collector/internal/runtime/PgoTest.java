package dev.pgo.collector.internal.runtime;

/** A running test, as the threads that work for it know it. */
public abstract class PgoTest {
    /** How often the benchmark method has been called. Only the thread that began the test writes it. */
    public long calls;

    /** Set when the test has ended. What threads then start for it is charged to no test. */
    public volatile boolean over;

    protected PgoTest() {}

    /** Takes the sheet that the current thread is about to count on, or refuses it because the test is over. */
    protected abstract boolean accept(PgoSheet sheet);
}
