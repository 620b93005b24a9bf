package dev.pgo.diff.decisions;

import dev.pgo.format.model.Place;
import java.util.List;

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
