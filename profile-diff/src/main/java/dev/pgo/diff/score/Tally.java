package dev.pgo.diff.score;

/**
 * The methods of one status or cause, added up.
 *
 * @param methods how many; a pair counts once
 * @param shareA their share of A's counts
 * @param shareB their share of B's counts
 * @param distance their part of 1 − overlap
 */
public record Tally(int methods, double shareA, double shareB, double distance) {}
