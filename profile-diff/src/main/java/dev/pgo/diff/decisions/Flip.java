package dev.pgo.diff.decisions;

import dev.pgo.format.model.Place;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A decision that a compiler would take one way from A and another way from B, by a model of its thresholds. Places are
 * those of B, or of A for a method that B lacks.
 *
 * @param method the method's name
 * @param source name of the source file, or empty
 * @param offset of the branch or call instruction, or the index of a bare counter or site; 0 for a whole method
 * @param numbered whether the offset is such an index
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
        boolean numbered,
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
        BRANCH,
        /** A side that was never taken is taken, or the reverse. */
        NEVER_TAKEN,
        /** A virtual or indirect call gets tests for other targets. */
        RECEIVER,
        /** A method, or with LLVM one of its counters, entered or left the hot code. */
        HOTNESS,
        /** A copy or comparison of memory gets versions for other sizes. */
        VALUE,
        /** A call is hot with one profile only, so that Go may inline a larger callee. */
        INLINE
    }

    /** What a compiler would do at one place with one profile, and the figures that it would go by. More kinds may come. */
    public sealed interface Choice {
        /**
         * One way out of a branch or switch.
         *
         * @param line where it leads; 0 if that is unknown, or another way leads to the same line
         * @param offset where it leads
         * @param share how many of the executions took it
         */
        record Way(int line, int offset, double share) implements Choice {}

        /**
         * A counter of a method whose branches the profile does not show.
         *
         * @param ofTop its count, as a part of the method's largest
         */
        record Counter(int index, double ofTop) implements Choice {}

        /** Two counters of such a method, with their counts. */
        record Counters(int first, double firstCount, int second, double secondCount) implements Choice {}

        /** Two lines of a sample profile, and the part of their samples that the first has. */
        record Lines(Place first, double share, Place second) implements Choice {}

        /** A type, function or size, and its part of what a site saw. */
        record Value(String name, double share) {}

        /** Why a site gets its tests, or none. */
        enum Basis {
            /** The call can reach only one method, and needs no test. */
            ONE_TARGET,
            ONE_TYPE,
            TWO_TYPES,
            MANY_TYPES,
            SHARES,
            /** The site ran too seldom. */
            NOT_HOT
        }

        /**
         * The tests in front of a call or a copy, each with a fast path.
         *
         * @param tested the values that get one, in order
         * @param top the most common value
         */
        record Tests(Basis basis, List<Value> tested, Value top) implements Choice {
            /** Copies the list. */
            public Tests {
                tested = List.copyOf(tested);
            }
        }

        /**
         * Whether a method, a counter or a call is hot.
         *
         * @param listed whether the profile has the method at all
         * @param share its part of all counts
         */
        record Heat(boolean listed, boolean hot, double share) implements Choice {}
    }

    /** Returns whether the flip is neither thin nor cold, and so belongs on a first screen and in a gate. */
    public boolean matters() {
        return !thin && !cold;
    }
}
