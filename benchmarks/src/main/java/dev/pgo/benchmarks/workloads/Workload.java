package dev.pgo.benchmarks.workloads;

/** A fixed amount of work that can be repeated. */
interface Workload {
    /** Does the work once, and returns a digest of its result, which is the same every time. */
    long iterate() throws Exception;

    /** Reads the clock that an iteration is timed by. */
    default long nanos() {
        return System.nanoTime();
    }
}
