package dev.pgo.format.model;

import org.jspecify.annotations.Nullable;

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
 * @param instructions how many it has; 0 if unknown
 * @param variables hash of its operators and of the constants, fields and locals that it names, which tells two arms
 *     apart where the schema cannot; 0 if unknown
 * @param place what a sample profile knows it by, or null
 */
public record Block(
        int offset,
        int lastOffset,
        int line,
        int lastLine,
        Exit exit,
        boolean handler,
        int fingerprint,
        int constants,
        int instructions,
        int variables,
        @Nullable Place place) {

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

    /** Refuses negative lines, lengths and constants. */
    public Block {
        if ((line | lastLine | constants | instructions) < 0) {
            throw new IllegalArgumentException("a block has a negative line, length or hash of constants");
        }
    }

    /** Returns a block of code whose instructions are known only by a fingerprint. */
    public static Block of(int offset, int lastOffset, int line, int lastLine, Exit exit, int fingerprint) {
        return new Block(offset, lastOffset, line, lastLine, exit, false, fingerprint, 0, 0, 0, null);
    }

    /** Returns a block of which only the offset is known. */
    public static Block at(int offset) {
        return at(offset, null);
    }

    /** Returns a block of which only the offset and the place are known. */
    public static Block at(int offset, @Nullable Place place) {
        return new Block(offset, offset, 0, 0, Exit.UNKNOWN, false, 0, 0, 0, 0, place);
    }
}
