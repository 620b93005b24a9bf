package dev.pgo.format.internal.derived;

import dev.pgo.format.internal.name.MethodName;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import java.util.Map;
import java.util.TreeMap;

/**
 * LLVM's context-sensitive records, which count a function again after inlining. Each has its function's name with
 * {@link #SUFFIX}, so that it never passes for another build of the plain record.
 */
public final class ContextSensitive {
    /** What follows the function's own name. */
    public static final String SUFFIX = MethodName.CONTEXT_SENSITIVE;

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

    /** Returns a profile in which all such records have their names. Earlier releases stored them without. */
    public static Profile named(Profile profile) {
        if (!hasAny(profile.header()) || profile.methods().stream().noneMatch(ContextSensitive::lacksSuffix)) {
            return profile;
        }
        Map<MethodShape, MethodProfile> methods = new TreeMap<>();
        for (MethodProfile method : profile.methods()) {
            MethodShape shape = method.shape().withName(method.name() + (lacksSuffix(method) ? SUFFIX : ""));
            methods.put(shape, method.withShape(shape));
        }
        return Profile.of(profile.header(), methods.values(), profile.skipped());
    }

    /** Returns the part of {@link Profile#total()} that is context-sensitive. */
    public static double total(Profile profile) {
        double total = 0;
        if (hasAny(profile.header())) {
            for (MethodProfile method : profile.methods()) {
                total += is(method.shape()) ? method.counts().total() : 0;
            }
        }
        return total;
    }

    /** Returns whether a profile can have such records. */
    public static boolean hasAny(Header header) {
        return header.dialect().startsWith("csir");
    }

    private static boolean lacksSuffix(MethodProfile method) {
        return hasBit(method.shape().schema()) && !is(method.shape());
    }
}
