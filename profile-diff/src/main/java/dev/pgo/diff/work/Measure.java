package dev.pgo.diff.work;

/** How an amount changed from A to B, or why the profiles cannot tell. */
public sealed interface Measure permits Growth, Lack {}
