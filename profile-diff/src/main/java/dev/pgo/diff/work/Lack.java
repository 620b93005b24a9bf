package dev.pgo.diff.work;

/** Why a comparison cannot tell something. */
public final class Lack implements Measure {
    /** What is missing. More may come. */
    public enum Reason {
        /** The profile has no counts. */
        EMPTY,
        /** Its toolchain does not count instructions. */
        TOOLCHAIN,
        /** It was collected, in whole or in part, before the agent recorded the lengths of blocks. */
        OLD_PROFILE,
        /** It was collected without {@code --jdk}, and another with it. */
        NO_JDK,
        /** It was collected without {@code --memory}. */
        NO_MEMORY,
        /** One side skipped this method or class, and the other did not. */
        SKIPPED,
        /** This side has too few runs to tell a difference from noise. */
        FEW_RUNS
    }

    private final Reason reason;
    private final String subject;

    /** Names a reason, and the profile or code that it is about. */
    public Lack(Reason reason, String subject) {
        this.reason = reason;
        this.subject = subject;
    }

    /** Returns what is missing. */
    public Reason reason() {
        return reason;
    }

    /** Returns the profile that lacks it or, for {@link Reason#SKIPPED}, the code. */
    public String subject() {
        return subject;
    }
}
