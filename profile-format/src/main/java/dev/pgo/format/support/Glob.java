package dev.pgo.format.support;

/**
 * A pattern over dotted names. {@code *} stands for any characters, dots included, and {@code ?} for one; everything
 * else stands for itself.
 *
 * @param pattern as the user typed it
 */
public record Glob(String pattern) {
    /** Returns whether the pattern covers the whole name. It allocates nothing and never backtracks far. */
    public boolean matches(String name) {
        int at = 0;
        int star = -1;
        int resume = 0;
        int i = 0;
        while (i < name.length()) {
            boolean more = at < pattern.length();
            if (more && pattern.charAt(at) == '*') {
                star = at++;
                resume = i;
            } else if (more && (pattern.charAt(at) == '?' || pattern.charAt(at) == name.charAt(i))) {
                at++;
                i++;
            } else if (star >= 0) {
                at = star + 1;
                i = ++resume;
            } else {
                return false;
            }
        }
        while (at < pattern.length() && pattern.charAt(at) == '*') {
            at++;
        }
        return at == pattern.length();
    }

    /**
     * Returns whether the pattern names a method: whole, without its descriptor, or either of those without its
     * package, so that {@code Cart.total} finds {@code com.acme.Cart.total(Ljava/util/List;)J}.
     */
    public boolean matchesMethod(String name) {
        int parameters = name.lastIndexOf('(');
        String bare = parameters < 0 ? name : name.substring(0, parameters);
        int simple = bare.lastIndexOf('.', bare.lastIndexOf('.') - 1) + 1;
        return matches(name) || matches(bare) || matches(name.substring(simple)) || matches(bare.substring(simple));
    }
}
