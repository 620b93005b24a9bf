package dev.pgo.diff.decisions;

import dev.pgo.format.model.Place;
import org.jspecify.annotations.Nullable;

/**
 * A decision that a compiler would take one way from A and another way from B, by a model of its thresholds. Places are
 * those of B, or of A for a method that B lacks.
 *
 * @param method the method's name
 * @param source name of the source file, or empty
 * @param offset of the branch or call instruction, or the index of a bare counter or site; 0 for a whole method
 * @param line source line, or 0 if unknown
 * @param place in a sample profile, which has no source lines; otherwise null
 * @param kind which decision
 * @param callee the method that is inlined or not; empty for the other kinds
 * @param inA the decision with A
 * @param inB the decision with B
 * @param stake the share of the counts that went another way
 * @param thin whether chance could explain the flip
 * @param cold whether the code has under 0.01% of the counts on both sides
 */
public record Flip(
        String method,
        String source,
        int offset,
        int line,
        @Nullable Place place,
        Kind kind,
        String callee,
        Choice inA,
        Choice inB,
        double stake,
        boolean thin,
        boolean cold) {

    /** The share of the counts below which code is cold. */
    public static final double COLD = 1e-4;

    /** The kinds of decision. More may come. */
    public enum Kind {
        /** A branch or switch has another likely side, or two counters of a method turned. */
        BRANCH("branch"),
        /** A side that was never taken is taken, or the reverse. */
        NEVER_TAKEN("neverTaken"),
        /** A virtual or indirect call gets tests for other targets. */
        RECEIVER("receiver"),
        /** A method, or with LLVM one of its counters, entered or left the hot code. */
        HOTNESS("hotness"),
        /** A copy or comparison of memory gets versions for other sizes. */
        VALUE("value"),
        /** A call is hot with one profile only, so that Go may inline a larger callee. */
        INLINE("inline");

        private final String label;

        Kind(String label) {
            this.label = label;
        }

        /** Returns the name used in JSON. */
        public String label() {
            return label;
        }
    }

    /** Returns whether the flip is neither thin nor cold, and so belongs on a first screen and in a gate. */
    public boolean matters() {
        return !thin && !cold;
    }
}
