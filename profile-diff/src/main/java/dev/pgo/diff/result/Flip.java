package dev.pgo.diff.result;

/**
 * A decision that a compiler would take one way from A and another way from B, by a model of its thresholds. Places are
 * those of B, or of A for a method that B lacks.
 *
 * @param method the method's name
 * @param source name of the source file, or empty
 * @param offset of the branch or call instruction; 0 for {@link Kind#HOTNESS}
 * @param line source line, or 0 if unknown
 * @param kind which decision
 * @param a the decision and the odds in A, in words, such as {@code "90% to line 12"}
 * @param b the same in B
 * @param stake the share of the counts that went another way
 * @param thin whether there are too few observations to tell the flip from chance
 * @param cold whether the code has under 0.01% of the counts on both sides
 */
public record Flip(
        String method,
        String source,
        int offset,
        int line,
        Kind kind,
        String a,
        String b,
        double stake,
        boolean thin,
        boolean cold) {

    /** The kinds of decision. */
    public enum Kind {
        /** A branch or switch has another likely side. */
        BRANCH("branch"),
        /** A side that was never taken is taken, or the reverse. */
        NEVER_TAKEN("neverTaken"),
        /** A call has another dominant type or target, or moved between monomorphic, bimorphic and megamorphic. */
        RECEIVER("receiver"),
        /** The method entered or left the hot set. */
        HOTNESS("hotness");

        private final String label;

        Kind(String label) {
            this.label = label;
        }

        /** Returns the name used in reports and JSON. */
        public String label() {
            return label;
        }
    }

    /** Returns whether the flip is neither thin nor cold, and so belongs on a first screen and in a gate. */
    public boolean matters() {
        return !thin && !cold;
    }
}
