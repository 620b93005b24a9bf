package dev.pgo.collector.internal.plan;

/**
 * One watched instruction.
 *
 * @param kind what it does
 * @param site its index among the shape's sites; -1 for a call that frees memory, which has none
 * @param slot for a receiver, object or native site, its number among those of its kind in the method
 * @param counter for a receiver, array or JDK site, the first of its counters
 * @param type the descriptor of what it allocates, or empty
 * @param levels how many dimensions of a nested array it fills
 */
public record WatchedInstruction(WatchKind kind, int site, int slot, int counter, String type, int levels) {}
