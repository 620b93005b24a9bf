package dev.pgo.format.model;

/**
 * A call instruction, whether or not it has a site.
 *
 * @param block index into {@link MethodShape#blocks()}
 * @param target the method as the instruction names it
 */
public record Call(int block, String target) {}
