package dev.pgo.interop.internal.bytes;

/**
 * Bounds the names that a file spells out by reference. Parts can be shared, so that a small file could otherwise
 * describe names of any length.
 */
public final class NameBudget {
    /** The cause to give when the budget is spent. */
    public static final String EXCEEDED = "the names expand past the limit of 4 MiB plus 32 times the file's size";

    private long left;

    public NameBudget(long fileSize) {
        left = Limits.NAME_ALLOWANCE + Limits.NAME_RATIO * fileSize;
    }

    /** Takes some characters out of the budget, and returns whether they were there. */
    public boolean spend(int characters) {
        left -= characters;
        return left >= 0;
    }
}
