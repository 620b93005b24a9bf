package dev.pgo.format.internal.sum;

/**
 * How one input is weighed.
 *
 * @param counts the factor for its exact counts
 * @param samples the factor for its sampled histograms
 * @param sampleSize the total that each of those is first brought to, or 0 to leave them as they are
 */
record Scale(Factor counts, Factor samples, double sampleSize) {}
