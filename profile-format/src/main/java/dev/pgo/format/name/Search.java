package dev.pgo.format.name;

import java.util.List;

/** Compares what a user typed with a name. The agent runs it, so it has no lambdas or regular expressions. */
final class Search {
    private Search() {}

    static boolean matches(String typed, MethodName name) {
        if (Wildcards.matches(typed, name.stored)) {
            return true;
        }
        String pattern = plain(typed);
        // A report puts the mark behind a name that would look like another.
        int mark = pattern.endsWith("]") ? pattern.indexOf(plain(DistinctForms.marked("", name.mark()))) : -1;
        if (mark > 0) {
            pattern = pattern.substring(0, mark);
        }
        List<String> heads = name.heads();
        if (matchesAny(pattern, heads)) {
            return true;
        }
        if (name instanceof JvmName jvm) {
            for (String head : heads.subList(0, 2)) {
                if (Wildcards.matches(pattern, head + jvm.descriptor())) {
                    return true;
                }
            }
        }
        boolean hasList = pattern.indexOf('(') >= 0;
        for (MethodName.Form form : MethodName.Form.values()) {
            if ((hasList || name.syntax() != MethodName.Syntax.JVM)
                    && Wildcards.matches(pattern, plain(name.form(form)))) {
                return true;
            }
        }
        int open = pattern.endsWith(")") ? Brackets.opening(pattern, pattern.length() - 1) : -1;
        List<String> parameters = open > 0 && matchesAny(pattern.substring(0, open), heads) ? name.parameters() : null;
        return parameters != null && agree(pattern.substring(open + 1, pattern.length() - 1), parameters);
    }

    private static boolean agree(String list, List<String> parameters) {
        if (list.equals("..") || list.equals("*")) {
            return true;
        }
        List<String> typed = Brackets.items(list);
        for (int i = 0; i < typed.size() && typed.size() == parameters.size(); i++) {
            String whole = parameters.get(i).replace("::", ".");
            String simple = Brackets.unqualified(whole, ".");
            String nested = whole.replace('$', '.');
            List<String> spellings = List.of(
                    whole,
                    nested,
                    simple,
                    simple.replace('$', '.'),
                    Brackets.withoutArguments(simple),
                    Brackets.unqualified(nested, "."));
            if (!matchesAny(typed.get(i), spellings)) {
                return false;
            }
        }
        return typed.size() == parameters.size();
    }

    private static boolean matchesAny(String pattern, List<String> spellings) {
        for (String spelling : spellings) {
            if (Wildcards.matches(pattern, plain(spelling))) {
                return true;
            }
        }
        return false;
    }

    private static String plain(String text) {
        return text.replace("::", ".").replace('#', '.').replace(" ", "");
    }
}
