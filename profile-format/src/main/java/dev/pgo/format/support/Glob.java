package dev.pgo.format.support;

import dev.pgo.format.internal.name.MethodName;
import dev.pgo.format.internal.name.Wildcards;

/**
 * A pattern over dotted names. {@code *} stands for any characters, dots included, and {@code ?} for one; everything
 * else stands for itself.
 *
 * @param pattern as the user typed it
 */
public record Glob(String pattern) {
    /** Returns whether the pattern covers the whole name. It allocates nothing and never backtracks far. */
    public boolean matches(String name) {
        return Wildcards.matches(pattern, name);
    }

    /**
     * Returns whether the pattern {@linkplain MethodName#matches names a method}, so that {@code Cart.total} and
     * {@code Cart#total(List)} find {@code com.acme.Cart.total(Ljava/util/List;)J}.
     */
    public boolean matchesMethod(String name) {
        return MethodName.of(name).matches(pattern);
    }
}
