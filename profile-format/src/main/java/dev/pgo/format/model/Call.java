package dev.pgo.format.model;

/**
 * A call instruction, whether or not it has a site.
 *
 * @param block index into {@link MethodShape#blocks()}
 * @param target the method as the instruction names it
 * @param line source line, or 0 if unknown
 */
public record Call(int block, String target, int line) {
    /** Refuses a negative line. */
    public Call {
        if (line < 0) {
            throw new IllegalArgumentException("a call has a negative line");
        }
    }
}
