package dev.pgo.format.internal.tests;

/**
 * One run of a test, or one measured iteration of a benchmark on one thread.
 *
 * @param name its class and method, then its number or parameters in brackets
 * @param arguments a hash of how the framework displays its arguments, or 0
 * @param outcome how it ended
 * @param threaded whether more than one thread did its work
 * @param operations how many a benchmark did; 0 for a test
 * @param methods what each method that it ran cost; a name can occur twice, if its class was redefined
 */
public record TestRun(
        String name, int arguments, Outcome outcome, boolean threaded, long operations, Iterable<Cost> methods) {

    /** How a test ended, from best to worst. The file format stores the ordinal. */
    public enum Outcome {
        PASSED,
        /** An assumption did not hold. */
        ABORTED,
        FAILED
    }

    /**
     * What one method cost in one run, with the JDK beneath its calls and without its other callees.
     *
     * @param method its name
     * @param entries how often it was called
     * @param work instructions executed
     * @param bytes allocated on the heap, or 0 if memory was not measured
     */
    public record Cost(String method, long entries, long work, long bytes) {}
}
