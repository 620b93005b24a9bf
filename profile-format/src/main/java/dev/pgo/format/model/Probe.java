package dev.pgo.format.model;

/**
 * A place in a flow graph at which a compiler can put a counter.
 *
 * @param index into {@link MethodShape#edges()} for {@link Kind#EDGE}, and otherwise into {@link MethodShape#blocks()}
 */
public record Probe(Kind kind, int index) {
    /** The entries of the method. */
    public static final Probe ENTRY = new Probe(Kind.ENTRY, 0);

    /** No place. */
    public static final Probe NOWHERE = new Probe(Kind.NOWHERE, 0);

    /** What a probe counts. The file format stores the ordinal. */
    public enum Kind {
        /** Nothing in the graph: the counter's code was removed as dead. */
        NOWHERE,
        ENTRY,
        BLOCK,
        EDGE,
        /**
         * The true side of a conditional move. The graph draws that as a branch: the block before this one leads to it
         * and to the block after it.
         */
        SELECT,
        /** How often the method was left from a block other than by an edge, as by a call that did not return. */
        EXIT,
        /** How often a block was entered other than by an edge, as by a second return of {@code setjmp}. */
        REENTRY
    }

    /** Returns the probe of a block. */
    public static Probe block(int index) {
        return new Probe(Kind.BLOCK, index);
    }

    /** Returns the probe of an edge. */
    public static Probe edge(int index) {
        return new Probe(Kind.EDGE, index);
    }
}
