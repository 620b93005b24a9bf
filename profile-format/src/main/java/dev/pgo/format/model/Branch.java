package dev.pgo.format.model;

/**
 * A block with two or more ways out.
 *
 * @param block index into {@link MethodShape#blocks()}
 * @param firstEdge index into {@link MethodShape#edges()} of its first way out
 * @param endEdge index after its last
 */
public record Branch(int block, int firstEdge, int endEdge) {}
