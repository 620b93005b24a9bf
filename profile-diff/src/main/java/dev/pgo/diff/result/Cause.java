package dev.pgo.diff.result;

/** The main reason for a method's distance. */
public enum Cause {
    /** It was entered more often, for the size of the profile. */
    RAN_MORE("ranMore", "ran more often"),
    /** It was entered less often, for the size of the profile. */
    RAN_LESS("ranLess", "ran less often"),
    /** Its calls took other paths, or looped for longer or shorter. */
    CHANGED_INSIDE("changedInside", "changed inside"),
    /** Its counts are the same within 1%; its share moved because the rest of the profile grew or shrank. */
    SAME_COUNTS("sameCounts", "same counts"),
    /** Its schema changed. */
    CODE_CHANGED("codeChanged", "code changed"),
    /** It has another name and the same schema. */
    RENAMED("renamed", "renamed"),
    /** It ran in B alone. */
    APPEARED("appeared", "appeared"),
    /** It ran in A alone. */
    VANISHED("vanished", "vanished"),
    /** The other profile skipped it or lists it without counts, so its share there is unknown, not zero. */
    NOT_MEASURED("notMeasured", "not measured"),
    /** It has no distance. */
    UNCHANGED("unchanged", "unchanged");

    private final String label;
    private final String words;

    Cause(String label, String words) {
        this.label = label;
        this.words = words;
    }

    /** Returns the name used in JSON. */
    public String label() {
        return label;
    }

    /** Returns the words used in reports. */
    public String words() {
        return words;
    }
}
