package dev.pgo.diff.score;

/** How a method's record paired with one of the other profile. */
public enum Status {
    /** The same name and schema. */
    MATCHED,
    /** The same name and another schema, or one schema with arms that changed places. */
    SKEWED,
    /** Another name, paired by content or by what a rebuild leaves of the name. */
    RENAMED,
    /** No partner in B. */
    ONLY_IN_A,
    /** No partner in A. */
    ONLY_IN_B
}
