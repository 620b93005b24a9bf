package dev.pgo.merge;

import java.util.List;

/**
 * Something to know before relying on a merge. Each kind comes once, however much it concerns.
 *
 * @param subjects the methods or inputs that it is about: at least one
 */
public record MergeWarning(Kind kind, List<Subject> subjects) {
    /** What is the matter. More kinds may come. */
    public enum Kind {
        /** Counts of these methods did not fit, and stay at the largest count. */
        SATURATED,
        /** These methods have a count that no run could reach, in the input that the detail names. It is taken as 1. */
        UNREACHABLE,
        /** Inputs give these methods one schema but different numbers of counters. The shorter records are dropped. */
        CONFLICTING,
        /** These inputs are counted more than once. The detail is the merge among the inputs that holds one, if any. */
        REPEATED,
        /** These inputs have no counts. */
        EMPTY,
        /** Only these inputs measured memory. */
        PARTIAL_MEMORY,
        /** These inputs of a blend span several days. The detail is an ISO interval of dates. */
        SPANNING,
        /** These two inputs are in one folder, but record different commands. */
        MIXED_COMMANDS,
        /** A sum keeps several schemas of these methods, because its inputs come from different builds. */
        MIXED_BUILDS
    }

    /**
     * A method or an input.
     *
     * @param detail as the kind describes it, or empty
     */
    public record Subject(String name, String detail) {}

    /** Copies the list. */
    public MergeWarning {
        subjects = List.copyOf(subjects);
    }
}
