package dev.pgo.report.internal.words;

/** Shorter forms of names that are already as source shows them, such as {@code System.List<int>.Add(int)}. */
final class DotnetNames {
    private DotnetNames() {}

    /** Returns the type and method without namespaces or type arguments, or any other kind of name unchanged. */
    static String shorten(String name, boolean withParameters) {
        String plain = withoutTypeArguments(name);
        int open = plain.indexOf('(');
        int dot = plain.lastIndexOf('.', open);
        if (dot <= 0 || !plain.endsWith(")")) {
            return name;
        }
        // The second dot of "..ctor" is part of the method's name.
        int typeEnd = plain.charAt(dot - 1) == '.' ? dot - 1 : dot;
        String method = plain.substring(plain.lastIndexOf('.', typeEnd - 1) + 1, open);
        String parameters = plain.substring(open);
        if (withParameters) {
            return method + parameters.replaceAll("\\b\\w++\\.", "");
        }
        return method + (parameters.equals("()") ? parameters : "(..)");
    }

    /** A bracket that follows no name is part of one that the compiler made, as in {@code <Main>b__0}, and stays. */
    private static String withoutTypeArguments(String name) {
        StringBuilder plain = new StringBuilder();
        int depth = 0;
        for (int i = 0; i < name.length(); i++) {
            char c = name.charAt(i);
            if (c == '<' && (depth > 0 || (i > 0 && Character.isLetterOrDigit(name.charAt(i - 1))))) {
                depth++;
            } else if (c == '>' && depth > 0) {
                depth--;
            } else if (depth == 0) {
                plain.append(c);
            }
        }
        return plain.toString();
    }
}
