package dev.pgo.format.internal.derived;

import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Site;

/**
 * The calls that went from one place in a method to one callee.
 *
 * @param place the call's site. A call without one has its block's offset, and its index in {@link MethodShape#calls()}
 *     for a key
 * @param callee the method that ran, which the profile need not list
 * @param count unsigned and above zero. In a sampled profile it is a number of samples
 * @param isEstimate whether the count or the callee is inferred, because the profile does not settle it
 */
public record CallEdge(MethodShape caller, Site place, String callee, long count, Kind kind, boolean isEstimate) {
    /** How the callee was reached. */
    public enum Kind {
        /** The place has only one target. */
        DIRECT,
        /** By the type of a receiver. */
        VIRTUAL,
        /** Through a function pointer or delegate. */
        INDIRECT,
        /** The place made a lambda, and code that was not measured called it. */
        CALLBACK,
        /** The toolchain recorded the edge itself, in a {@link dev.pgo.format.model.SiteKind#CALL} site. */
        RECORDED
    }

    CallEdge recounted(long newCount, boolean estimate) {
        return new CallEdge(caller, place, callee, newCount, kind, estimate);
    }

    /** Returns the {@link Site#key()} of the place. On the JVM, that is its index in {@link MethodShape#calls()}. */
    public int key() {
        return place.key();
    }

    /** Returns the offset of the call, or of its block if it has no site. */
    public int offset() {
        return place.offset();
    }

    /** Returns the line of the call, or in an older profile that of its block; 0 if unknown. */
    public int line() {
        return place.line();
    }

    @Override
    public String toString() {
        return caller.name() + " -> " + callee + " " + (isEstimate ? "~" : "") + Long.toUnsignedString(count);
    }
}
