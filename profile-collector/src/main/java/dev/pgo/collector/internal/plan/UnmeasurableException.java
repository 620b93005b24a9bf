package dev.pgo.collector.internal.plan;

/** A method that cannot be instrumented safely. The message is the reason that the profile records. */
public final class UnmeasurableException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public UnmeasurableException(String reason) {
        super(reason, null, false, false);
    }
}
