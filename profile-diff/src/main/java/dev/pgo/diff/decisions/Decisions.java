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

    /**
     * A decision that a compiler really took one way with profile A and another way with B, as its logs tell.
     *
     * @param method the method that makes the call, or its source file where neither log nor profile names it
     * @param callee what is called; empty for a deoptimisation or a tier
     * @param source the source file's name, or empty
     * @param line source line, or 0 if unknown
     * @param weight the place's share of the counts, in the profile where that is larger; NaN if neither profile
     *     has the method, though one should
     */
    public record Observation(
            Kind kind, String method, String callee, String source, int line, Outcome a, Outcome b, double weight) {

        /** The kinds of decision. More may come. */
        public enum Kind {
            /** The callee's code was copied into the method. */
            INLINE,
            /** LLVM turned an indirect call into a test and a direct call. */
            PROMOTE,
            /** Go or HotSpot turned a call through an interface, a class or a function value into a direct call. */
            DEVIRTUALIZE,
            /** LLVM made versions of a copy or comparison for its common sizes. */
            VALUE,
            /** HotSpot threw compiled code away, since a guess had failed. */
            DEOPTIMIZATION,
            /** The highest tier that HotSpot compiled the method at. */
            TIER
        }

        /**
         * What one side's compiler did, beside what that side's profile counted.
         *
         * @param times at how many of the method's calls it was done, or how many versions or deoptimisations there were. For {@link
         *     Kind#TIER} it is the tier, as in {@link Decisions.Tiers}
         * @param reason the compiler's own words on why, or empty
         * @param count how often the place ran or was sampled; NaN if that is unknown
         */
        public record Outcome(int times, String reason, double count) {}

        /** Returns whether the place has, or may have, 0.01% of either profile's counts, and so belongs in a gate. */
        public boolean matters() {
            return Double.isNaN(weight) || weight >= Flip.COLD;
        }
    }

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
