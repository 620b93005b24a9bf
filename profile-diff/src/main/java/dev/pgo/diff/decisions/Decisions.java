package dev.pgo.diff.decisions;

import java.util.List;

/**
 * How a compiler's own logs of two builds or runs differ.
 *
 * @param observed by falling weight, except that a call which one build never inlined comes before those, also not
 *     cold, that both inlined at some places
 * @param leftOut how many more differences there are, in colder methods, past the most that are kept
 * @param tiers on the JVM, what became of each method that is not cold, hottest first
 */
public record Decisions(List<Observation> observed, int leftOut, List<Tiers> tiers) {
    /** The highest tier of a method with each side, from 0 (interpreted) to 4. Code inlined into tier 4 has it too. */
    public record Tiers(String method, int a, int b) {
        /** The tier of HotSpot's optimising compiler. */
        public static final int TOP = 4;
    }

    /** Copies the lists. */
    public Decisions {
        observed = List.copyOf(observed);
        tiers = List.copyOf(tiers);
    }

    /** Returns the differences in code that is not cold. */
    public List<Observation> thatMatter() {
        return observed.stream().filter(Observation::matters).toList();
    }
}
