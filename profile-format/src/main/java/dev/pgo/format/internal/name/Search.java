package dev.pgo.format.internal.name;

import java.util.ArrayList;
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
        if (pattern.endsWith("]")) {
            for (String mark : List.of(name.checksum(), name.mark())) {
                String ending = plain(DistinctForms.marked("", mark));
                pattern = pattern.endsWith(ending) ? pattern.substring(0, pattern.length() - ending.length()) : pattern;
            }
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

    static List<String> keys(MethodName name) {
        List<String> all = new ArrayList<>(List.of(name.stored, name.full(), name.form(MethodName.Form.UNQUALIFIED)));
        all.addAll(name.heads());
        List<String> keys = new ArrayList<>();
        for (String spelling : all) {
            String key = plain(spelling);
            boolean covered = false;
            for (int i = keys.size() - 1; i >= 0 && !covered; i--) {
                covered = keys.get(i).contains(key);
                if (!covered && key.contains(keys.get(i))) {
                    keys.remove(i);
                }
            }
            if (!covered) {
                keys.add(key);
            }
        }
        return keys;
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

    static String plain(String text) {
        return text.replace("::", ".").replace('#', '.').replace(" ", "");
    }
}
