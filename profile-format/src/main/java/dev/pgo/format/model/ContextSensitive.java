package dev.pgo.format.model;

/**
 * LLVM's context-sensitive records, which count a function again after inlining. Each has its function's name with
 * {@link #SUFFIX}, so that it never passes for another build of the plain record.
 */
public final class ContextSensitive {
    /** What follows the function's own name. */
    public static final String SUFFIX = " [cs]";

    private ContextSensitive() {}

    /** Returns whether a hash has the bit that marks such a record, in a file that has any. */
    public static boolean hasBit(long hash) {
        return (hash & 1L << 60) != 0;
    }

    /** Returns the name of a function's record, in a file that has such records or not. */
    public static String name(String symbol, long hash, boolean fileHasAny) {
        return fileHasAny && hasBit(hash) ? symbol + SUFFIX : symbol;
    }

    /** Returns whether a record is context-sensitive. */
    public static boolean is(MethodShape shape) {
        return hasBit(shape.schema()) && shape.name().endsWith(SUFFIX);
    }

    /** Returns the name by which LLVM knows a record's function. */
    public static String symbol(MethodShape shape) {
        String name = shape.name();
        return is(shape) ? name.substring(0, name.length() - SUFFIX.length()) : name;
    }

    /** Returns the part of {@link Profile#total()} that is context-sensitive. */
    public static double total(Profile profile) {
        double total = 0;
        if (profile.header().dialect().startsWith("csir")) {
            for (MethodProfile method : profile.methods()) {
                total += is(method.shape()) ? method.counts().total() : 0;
            }
        }
        return total;
    }
}
