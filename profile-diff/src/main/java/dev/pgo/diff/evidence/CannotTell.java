package dev.pgo.diff.evidence;

import java.util.List;

/**
 * Why some profiles cannot answer a question.
 *
 * @param subjects the profiles, code or values that it is about, as each reason lists them
 */
public record CannotTell(Reason reason, List<String> subjects) {
    /** What is missing. Unless one says otherwise, its only subject is a profile. More may come. */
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
        /** One side skipped the subject, a method or class, and the other did not. */
        SKIPPED,
        /** This side has too few runs to tell a difference from noise. */
        FEW_RUNS
    }

    /** Copies the list. */
    public CannotTell {
        subjects = List.copyOf(subjects);
    }

    /** Returns a reason with its subjects. */
    public static CannotTell because(Reason reason, String... subjects) {
        return new CannotTell(reason, List.of(subjects));
    }

    /** Returns the first subject. */
    public String subject() {
        return subjects.get(0);
    }
}
