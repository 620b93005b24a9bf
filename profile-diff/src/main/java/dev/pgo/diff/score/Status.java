package dev.pgo.diff.score;

/** How a method's record paired with one of the other profile. */
public enum Status {
    /** The same name and schema. */
    MATCHED("matched"),
    /** The same name and another schema, or one schema with arms that changed places. */
    SKEWED("skewed"),
    /** Another name, paired by content or by what a rebuild leaves of the name. */
    RENAMED("renamed"),
    /** No partner in B. */
    ONLY_IN_A("onlyInA"),
    /** No partner in A. */
    ONLY_IN_B("onlyInB");

    private final String label;

    Status(String label) {
        this.label = label;
    }

    /** Returns the name used in JSON. */
    public String label() {
        return label;
    }
}
