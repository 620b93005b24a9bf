package dev.pgo.diff.score;

/** The main reason for a method's distance. */
public enum Cause {
    /** Its entries are a larger share of the profile. Their number may still have fallen. */
    RAN_MORE("larger share"),
    /** Its entries are a smaller share of the profile. Their number may still have risen. */
    RAN_LESS("smaller share"),
    /** Its calls took other paths, or looped for longer or shorter. */
    CHANGED_INSIDE("took other paths"),
    /** Its counts are the same within 1%; its share moved because the rest of the profile grew or shrank. */
    SAME_COUNTS("same counts"),
    /** Its schema changed. */
    CODE_CHANGED("edited"),
    /** It has another name and the same schema. */
    RENAMED("renamed"),
    /** It ran in B alone. */
    APPEARED("ran only in B"),
    /** It ran in A alone. */
    VANISHED("ran only in A"),
    /** The other profile skipped it or lists it without counts, so its share there is unknown, not zero. */
    NOT_MEASURED("not measured"),
    /** It has no distance. */
    UNCHANGED("unchanged"),
    /** Code moved between it and another method. */
    CODE_MOVED("code moved");

    private final String words;

    Cause(String words) {
        this.words = words;
    }

    /** Returns the words used in reports. */
    public String words() {
        return words;
    }
}
