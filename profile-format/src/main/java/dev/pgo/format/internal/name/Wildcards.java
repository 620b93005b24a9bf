package dev.pgo.format.internal.name;

/** Patterns in which {@code *} stands for any characters, dots included, and {@code ?} for one. */
public final class Wildcards {
    private Wildcards() {}

    /** Returns whether a pattern covers the whole name. It allocates nothing and never backtracks far. */
    public static boolean matches(String pattern, String name) {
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
}
