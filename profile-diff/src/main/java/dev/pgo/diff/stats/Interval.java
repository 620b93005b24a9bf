package dev.pgo.diff.stats;

/** An estimate, and the bounds that hold the true value nineteen times in twenty. */
public record Interval(double value, double low, double high) {}
