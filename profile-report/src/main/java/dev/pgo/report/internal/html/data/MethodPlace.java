package dev.pgo.report.internal.html.data;

import dev.pgo.report.internal.words.Names;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where a method sits in the treemap.
 *
 * @param group its package or namespace, or the file of a static C function; may be empty
 * @param owner its class, or empty
 * @param label its name without the group
 */
record MethodPlace(String group, String owner, String label) {
    /** LLVM puts the source file before such a name: {@code vm.c;run}, or in older versions {@code vm.c:run}. */
    private static final Pattern STATIC_FUNCTION = Pattern.compile("([^;:(]+\\.[\\w+]{1,3})[;:]([\\w.$]+)");

    static MethodPlace of(String name) {
        String owner = Names.owner(name);
        if (!owner.isEmpty()) {
            int dot = owner.lastIndexOf('.');
            return new MethodPlace(
                    owner.substring(0, Math.max(0, dot)), owner.substring(dot + 1), Names.shortMethod(name));
        }
        Matcher inFile = STATIC_FUNCTION.matcher(name);
        if (inFile.matches()) {
            return new MethodPlace(inFile.group(1), "", inFile.group(2));
        }
        return name.indexOf('(') < 0 ? new MethodPlace("", "", name) : dotted(name);
    }

    /** Splits {@code Space.Type<Other.Type>.Method(int)} at the last two dots that are outside all brackets. */
    private static MethodPlace dotted(String name) {
        int beforeOwner = -1;
        int afterOwner = -1;
        int depth = 0;
        for (int i = 0; i < name.length() && (depth > 0 || name.charAt(i) != '('); i++) {
            char c = name.charAt(i);
            if (c == '<' || c == '[') {
                depth++;
            } else if (c == '>' || c == ']') {
                depth--;
            } else if (c == '.' && depth == 0 && i > afterOwner + 1) {
                beforeOwner = afterOwner;
                afterOwner = i;
            }
        }
        return new MethodPlace(
                name.substring(0, Math.max(0, beforeOwner)),
                name.substring(beforeOwner + 1, Math.max(0, afterOwner)),
                Names.shortMethod(name));
    }
}
