package dev.pgo.format.internal.name;

import java.util.ArrayList;
import java.util.List;

/**
 * A name without its parameters, type arguments, hashes and serial numbers, which is what an edit elsewhere leaves of it.
 * It never depends on a demangler, so it is the same on every machine.
 *
 * @param owner the class or the scopes, or the file of a static C function; may be empty
 * @param name the method's own name
 */
public record NameOutline(String owner, String name) {
    /** Takes a name as a profile stores it. */
    public static NameOutline of(String stored) {
        if (stored.indexOf('(') >= 0) {
            JvmName name = JvmName.assume(stored);
            return new NameOutline(name.owner(), JvmName.unnumbered(name.simpleName()));
        }
        MethodName name = MethodName.of(stored);
        if (!(name instanceof CName function)) {
            return new NameOutline(name.owner(), name.simpleName());
        }
        String key = function.key();
        int start = key.indexOf(';') + 1;
        List<String> scopes = key.startsWith("_Z", start) ? scopes(key.substring(start + 2)) : List.of();
        return scopes.isEmpty()
                ? new NameOutline(key.substring(0, start), key.substring(start))
                : new NameOutline(
                        String.join("::", scopes.subList(0, scopes.size() - 1)), scopes.get(scopes.size() - 1));
    }

    /** Returns the parts of a C++ symbol's name that stand outside all template arguments. It only skims the grammar. */
    private static List<String> scopes(String mangled) {
        List<String> scopes = new ArrayList<>();
        int at = mangled.startsWith("L") ? 1 : 0;
        while (mangled.startsWith("Z", at)) {
            // Something local to a function goes by that function's name.
            at++;
        }
        boolean nested = mangled.startsWith("N", at);
        at += nested ? 1 : 0;
        for (int depth = 0; at < mangled.length() && depth >= 0 && (nested || scopes.isEmpty()); ) {
            char c = mangled.charAt(at);
            int end = endOfPart(mangled, at, depth);
            if (depth == 0 && isDigit(c)) {
                scopes.add(mangled.substring(endOfDigits(mangled, at), end));
            } else if (depth == 0 && end - at == 2 && c != 'S' && c != 'T') {
                scopes.add(mangled.substring(at, end));
            } else if (end - at == 1) {
                depth += "INJXFZ".indexOf(c) >= 0 || (c == 'L' && depth > 0) ? 1 : c == 'E' ? -1 : 0;
            }
            at = end;
        }
        return scopes;
    }

    /** Returns the end of an identifier, a back reference, a literal, an operator or a single letter. */
    private static int endOfPart(String text, int at, int depth) {
        char c = text.charAt(at);
        char next = at + 1 < text.length() ? text.charAt(at + 1) : 'E';
        int end = at + 1;
        if (isDigit(c)) {
            end = endOfDigits(text, at);
            end += end - at > 6 ? 0 : Integer.parseInt(text, at, end, 10);
        } else if (c == 'B' && isDigit(next)) {
            end = endOfPart(text, at + 1, depth);
        } else if ((c == 'S' || c == 'T' || c == 'A') && !Character.isLowerCase(next)) {
            end = text.indexOf('_', at) + 1;
        } else if (c == 'L' && Character.isLowerCase(next)) {
            end = text.indexOf('E', at) + 1;
        } else if (c == 'S' || (depth == 0 && (c == 'C' || c == 'D' || Character.isLowerCase(c)))) {
            end = at + 2;
        }
        return end <= at ? text.length() : Math.min(end, text.length());
    }

    private static int endOfDigits(String text, int start) {
        int at = start;
        while (at < text.length() && isDigit(text.charAt(at))) {
            at++;
        }
        return at;
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }
}
