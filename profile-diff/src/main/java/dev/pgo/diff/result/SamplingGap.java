package dev.pgo.diff.result;

/**
 * The part of 1 − overlap that two profiles of one and the same behaviour would show, with as few samples as A and B.
 *
 * @param expected on average
 * @param high what it stays below nineteen times in twenty
 */
public record SamplingGap(double expected, double high) {}
