package dev.pgo.merge;

import dev.pgo.format.ProfileSource;

/**
 * One input of a merge.
 *
 * @param weight the factor for its counts. In a blend it weighs the input against the others of its day
 * @param scenario in a fit, the inputs of one scenario get one weight
 */
public record MergeInput(ProfileSource source, double weight, String scenario) {
    /** Refuses, with a message for the user, a weight that is not from 10<sup>-20</sup> to 10<sup>20</sup>. */
    public MergeInput {
        if (!(weight >= 1e-20 && weight <= 1e20)) {
            throw new IllegalArgumentException("a weight must be above zero, from 1e-20 to 1e20");
        }
    }

    /** Makes an input that is a scenario of its own. */
    public MergeInput(ProfileSource source, double weight) {
        this(source, weight, source.name());
    }

    /** Makes an input of weight 1. */
    public MergeInput(ProfileSource source) {
        this(source, 1);
    }
}
