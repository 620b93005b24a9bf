package dev.pgo.format.internal.derived;

import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Site;

/** The calls that went from one place in a method to one callee. */
public final class CallEdge {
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

    private final MethodShape caller;
    private final Site place;
    private final String callee;
    private final long count;
    private final Kind kind;
    private final boolean estimate;

    CallEdge(MethodShape caller, Site place, String callee, long count, Kind kind, boolean estimate) {
        this.caller = caller;
        this.place = place;
        this.callee = callee;
        this.count = count;
        this.kind = kind;
        this.estimate = estimate;
    }

    CallEdge recounted(long newCount, boolean isEstimate) {
        return new CallEdge(caller, place, callee, newCount, kind, isEstimate);
    }

    /** Returns the method that calls. */
    public MethodShape caller() {
        return caller;
    }

    /** Returns the name of the method that ran, which the profile need not list. */
    public String callee() {
        return callee;
    }

    /** Returns the number of calls, unsigned and above zero. In a sampled profile it is a number of samples. */
    public long count() {
        return count;
    }

    /** Returns how the callee was reached. */
    public Kind kind() {
        return kind;
    }

    /** Returns whether the count or the callee is inferred, because the profile does not settle it. */
    public boolean isEstimate() {
        return estimate;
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
        return caller.name() + " -> " + callee + " " + (estimate ? "~" : "") + Long.toUnsignedString(count);
    }
}
