package dev.pgo.format.model;

/**
 * A basic block. Offsets are those of the original code; line 0 means unknown.
 *
 * @param offset of its first instruction, or the counter's index where the toolchain has no offsets
 * @param lastOffset of its last instruction, which is the branch if it ends in one
 * @param line of its first instruction
 * @param lastLine of its last instruction
 * @param exit how it ends
 * @param handler whether exceptions can enter it
 * @param fingerprint hash of its operations and the names that they use, without constants, variable slots or the
 *     numbers that compilers give to lambdas and anonymous classes; 0 if unknown
 * @param constants non-negative hash of its constants, which tells like blocks apart; 0 if it has none
 */
public record Block(
        int offset,
        int lastOffset,
        int line,
        int lastLine,
        Exit exit,
        boolean handler,
        int fingerprint,
        int constants) {

    /** How a block ends. The file format stores the ordinal. */
    public enum Exit {
        UNKNOWN,
        /** Falls through or jumps. */
        NEXT,
        BRANCH,
        SWITCH,
        RETURN,
        THROW
    }

    /** Refuses negative lines and constants. */
    public Block {
        if ((line | lastLine | constants) < 0) {
            throw new IllegalArgumentException("a block has a negative line or hash of constants");
        }
    }

    /** Returns a block of which only the offset is known. */
    public static Block at(int offset) {
        return new Block(offset, offset, 0, 0, Exit.UNKNOWN, false, 0, 0);
    }
}
