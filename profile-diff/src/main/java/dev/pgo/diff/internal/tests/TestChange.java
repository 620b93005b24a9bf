package dev.pgo.diff.internal.tests;

/**
 * A test that ran on both sides.
 *
 * @param name as the profiles have it
 * @param a its amount before, per run or per operation
 * @param b its amount after
 * @param status what the gate makes of it
 */
public record TestChange(String name, double a, double b, Status status) {
    /** Only {@link #GREW} fails a gate. */
    public enum Status {
        /** It grew by more than the limit. */
        GREW,
        /** It is over the limit, but only a second run can tell that from chance. */
        UNCONFIRMED,
        /** It is over the limit, but varies by itself as much. */
        VARIES,
        /** It is over the limit, but only took over work that other tests did before, such as filling a cache. */
        MOVED,
        /** It failed on one side or both. */
        FAILED,
        /** An assumption did not hold on one side or both. */
        ABORTED,
        /** Its own code or its arguments differ. */
        EDITED,
        /** It is below {@link TestVerdict#FLOOR}. */
        SMALL,
        /** It is within the limit. */
        PASSED
    }

    /** Returns B over A: 1 if both are 0, and infinite if only A is. */
    public double ratio() {
        return a == b ? 1 : b / a;
    }
}
