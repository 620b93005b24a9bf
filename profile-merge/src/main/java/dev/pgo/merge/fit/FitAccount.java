package dev.pgo.merge.fit;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What fitting scenarios to a target found. An overlap is with the target, and counts the aligned counters of edited
 * and renamed methods.
 *
 * @param target its name
 * @param plainOverlap of the scenarios' plain sum
 * @param overlap of their fitted sum
 * @param editedShare the part of the target's counts that lies in methods whose code differs in the scenarios
 * @param weights one for each scenario, the largest share first
 * @param fewest the fewest scenarios that come within a point of that
 * @param chance null if the target is one run of exact counts, which cannot be split
 * @param untrained what is hot in the target and cold in the fitted sum, the largest first
 */
public record FitAccount(
        String target,
        double plainOverlap,
        double overlap,
        double editedShare,
        List<Weight> weights,
        Fewest fewest,
        @Nullable Chance chance,
        List<Untrained> untrained) {
    /**
     * One scenario in a sum.
     *
     * @param weight the factor for its counts
     * @param share its part of the sum's counts
     * @param needed false if it has only the least share, which keeps its code from becoming cold
     */
    public record Weight(String input, double weight, double share, boolean needed) {}

    /**
     * A short training.
     *
     * @param proven false if the search was cut short, so that still fewer may do
     */
    public record Fewest(List<Weight> weights, double overlap, boolean proven) {}

    /**
     * The result of fitting to each half of the target, and scoring on both.
     *
     * @param byRuns whether the target's runs were dealt out, rather than its samples
     * @param fitted the mean overlap with the half that the weights were fitted to
     * @param heldOut the mean overlap with the other half
     */
    public record Chance(boolean byRuns, double fitted, double heldOut) {}

    /**
     * A method with untrained code.
     *
     * @param share the part of the target's counts that lies in that code
     * @param whole whether all of the method is cold
     * @param scenario one that does run the code, but got too little weight; empty if it is cold in all
     * @param source name of the source file, or empty
     * @param branches where trained code leads into it, the most taken first; empty without a flow graph
     */
    public record Untrained(
            String name,
            double share,
            boolean whole,
            String scenario,
            String source,
            int line,
            List<Branch> branches) {}

    /**
     * One way out of a branch.
     *
     * @param line of the test, or 0
     * @param toLine of the code that it leads to, or 0
     * @param inTarget the part of the branch's runs that go this way in the target
     * @param inResult the same in the fitted sum
     */
    public record Branch(int line, int toLine, double inTarget, double inResult) {}
}
