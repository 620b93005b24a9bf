package dev.pgo.diff.evidence;

import dev.pgo.format.model.Conditions;
import java.util.List;

/**
 * Why some profiles cannot answer a question.
 *
 * @param subjects the profiles or the code that it is about
 * @param figure the number that the reason names, or NaN
 * @param conditions those of the subjects, where the reason says so
 */
public record CannotTell(Reason reason, List<String> subjects, double figure, List<Conditions> conditions) {
    /** What is missing. Unless one says otherwise, its only subject is a profile. More may come. */
    public enum Reason {
        /** The profile has no counts. */
        EMPTY,
        /** Its toolchain does not count instructions. */
        TOOLCHAIN,
        /** It was collected, in whole or in part, before the agent recorded the lengths of blocks. */
        OLD_PROFILE,
        /** It was collected without {@code --jdk}, so whatever moved into or out of the JDK is missing. */
        NO_JDK,
        /** It was collected without {@code --memory}. */
        NO_MEMORY,
        /** It was collected without {@code --tests}, and another run with it. */
        NO_TESTS,
        /** No test passed on both sides, which are the subjects, with the same code of its own. */
        NO_COMMON_TESTS,
        /** The subjects are tests that are over the limit, perhaps by chance. Each has run once on each side. */
        UNCONFIRMED_TESTS,
        /** One side skipped the subject, a method or class, and the other did not. */
        SKIPPED,
        /** The two profiles, which are the subjects, share no method. */
        NOTHING_IN_COMMON,
        /** The subjects are two runs of one side, and a method whose code differs between them. */
        MIXED_BUILDS,
        /** This side has too few runs to tell a difference from noise. */
        FEW_RUNS,
        /** The runs of this side differ too much to be runs of one workload. The figure is their mean distance from their mean. */
        UNLIKE_RUNS,
        /** It has so few samples that chance could hide a large change. The figure is their number. */
        FEW_SAMPLES,
        /** The same, for exact counts. */
        FEW_COUNTS,
        /** The runs of the two sides vary so much that the limit lies inside the interval. The figure is its upper end. */
        NOISY_RUNS,
        /** Two runs ended in different ways. The subjects are the runs, and {@link #conditions()} has one for each. */
        ENDED_DIFFERENTLY,
        /** It did not end well, and seems not to have done its whole job. {@link #conditions()} has its ending. */
        ENDED_EARLY,
        /** Two runs had different releases of the JDK. Subjects and conditions are as for {@link #ENDED_DIFFERENTLY}. */
        OTHER_JDK,
        /** Two runs are stretches of time of different lengths, or only one is a stretch. Subjects and conditions likewise. */
        OTHER_LENGTH,
        /** The two sides are stretches of time in which the program had different loads. The figure is B's over A's. */
        OTHER_LOAD
    }

    /** Copies the lists. */
    public CannotTell {
        subjects = List.copyOf(subjects);
        conditions = List.copyOf(conditions);
    }

    /** Returns a reason with its subjects. */
    public static CannotTell because(Reason reason, String... subjects) {
        return new CannotTell(reason, List.of(subjects), Double.NaN, List.of());
    }

    /** Returns a reason with its figure and its subjects. */
    public static CannotTell because(Reason reason, double figure, String... subjects) {
        return new CannotTell(reason, List.of(subjects), figure, List.of());
    }

    /** Returns the first subject. */
    public String subject() {
        return subjects.get(0);
    }
}
