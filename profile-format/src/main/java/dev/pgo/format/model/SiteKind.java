package dev.pgo.format.model;

/** What a site's histogram counts. The file format stores the ordinal. */
public enum SiteKind {
    /** Types of a virtual or interface call's non-null receivers. */
    RECEIVER("receiver"),
    /** Functions that an indirect call reached. */
    CALL_TARGET("callTarget"),
    /** Numbers, such as the sizes of a memory operation. */
    VALUE("value"),
    /** Types of the objects or arrays allocated, with bytes. */
    ALLOCATION("allocation"),
    /** Native blocks allocated, with bytes, by fate: {@link #FREED}, {@link #LEAKED} or {@link #MANAGED}. */
    NATIVE("native"),
    /** Methods called from one place, where a profile gives call edges in place of a flow graph that implies them. */
    CALL("call"),
    /** Instructions executed inside the JDK on behalf of a call. */
    WORK("work"),
    /**
     * Numbers that only the toolchain's writer understands. They are added and scaled with the counts, and never shown
     * or compared. A record that has such a site is scaled by whole multiples.
     */
    OPAQUE("opaque"),
    /** The samples of all instructions of a function, or of a call inlined into it. A line's count is that of one. */
    BODY("body");

    /** The value of native blocks that the program released. */
    public static final String FREED = "freed";

    /** The value of native blocks that were never released. */
    public static final String LEAKED = "leaked";

    /** The value of native blocks that the garbage collector releases. */
    public static final String MANAGED = "managed";

    private final String label;

    SiteKind(String label) {
        this.label = label;
    }

    /** Returns the name used in reports and JSON. */
    public String label() {
        return label;
    }
}
