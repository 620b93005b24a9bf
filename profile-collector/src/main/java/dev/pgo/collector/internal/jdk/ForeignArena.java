package dev.pgo.collector.internal.jdk;

/** {@code java.lang.foreign.Arena}, from Java 21. */
public interface ForeignArena {}
