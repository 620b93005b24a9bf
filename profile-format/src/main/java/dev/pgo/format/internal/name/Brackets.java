package dev.pgo.format.internal.name;

import java.util.ArrayList;
import java.util.List;

/** Cuts names that nest in brackets, in linear time and whether or not the brackets balance. */
final class Brackets {
    private Brackets() {}

    /** Splits a text at the separators that are outside all brackets. */
    static List<String> split(String text, String separator) {
        List<String> pieces = new ArrayList<>();
        int depth = 0;
        int start = 0;
        for (int i = 0; i < text.length(); i++) {
            if (depth == 0 && i >= start && text.startsWith(separator, i)) {
                pieces.add(text.substring(start, i));
                start = i + separator.length();
            }
            char c = text.charAt(i);
            if (c == '<' || c == '(' || c == '[' || c == '{') {
                depth++;
            } else if (depth > 0 && (closesAngle(text, i) || c == ')' || c == ']' || c == '}')) {
                depth--;
            }
        }
        pieces.add(text.substring(start));
        return pieces;
    }

    /** Returns the items of a list with commas. */
    static List<String> items(String list) {
        List<String> items = new ArrayList<>();
        for (String item : list.isBlank() ? List.<String>of() : split(list, ",")) {
            items.add(item.strip());
        }
        return items;
    }

    /** Returns the index of the parenthesis that the one at {@code close} closes, or -1. */
    static int opening(String text, int close) {
        int depth = 0;
        for (int i = close; i >= 0; i--) {
            depth += text.charAt(i) == ')' ? 1 : text.charAt(i) == '(' ? -1 : 0;
            if (depth == 0) {
                return i;
            }
        }
        return -1;
    }

    /** A bracket that follows no name is not one of arguments, as in {@code <Main>b__0} or {@code operator<}. */
    static String withoutArguments(String text) {
        StringBuilder plain = new StringBuilder();
        int depth = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '<'
                    && (depth > 0 || (i > 0 && isWord(text.charAt(i - 1)) && !text.startsWith("operator", i - 8)))) {
                depth++;
            } else if (depth > 0 && closesAngle(text, i)) {
                depth--;
            } else if (depth == 0) {
                plain.append(c);
            }
        }
        return plain.toString();
    }

    /** Drops each word that a separator and another word follow. */
    static String unqualified(String text, String separator) {
        StringBuilder kept = new StringBuilder();
        int word = 0;
        int at = 0;
        while (at < text.length()) {
            int next = at + separator.length();
            if (kept.length() > word
                    && text.startsWith(separator, at)
                    && next < text.length()
                    && isWord(text.charAt(next))) {
                kept.setLength(word);
                at = next;
            } else {
                kept.append(text.charAt(at));
                word = isWord(text.charAt(at++)) ? word : kept.length();
            }
        }
        return kept.toString();
    }

    private static boolean closesAngle(String text, int at) {
        return text.charAt(at) == '>' && (at == 0 || text.charAt(at - 1) != '-');
    }

    private static boolean isWord(char c) {
        return c == '_' || Character.isLetterOrDigit(c);
    }
}
