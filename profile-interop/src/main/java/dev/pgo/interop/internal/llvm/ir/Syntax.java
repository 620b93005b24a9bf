package dev.pgo.interop.internal.llvm.ir;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;

/** The words of LLVM's text IR. Text that does not fit raises an {@link IllegalArgumentException}. */
final class Syntax {
    private Syntax() {}

    /** Returns the end of the name, word, number or quoted text that starts at a place. */
    static int endOfWord(String line, int start) {
        if (line.startsWith("\"", start)) {
            int close = line.indexOf('"', start + 1);
            return close < 0 ? line.length() : close + 1;
        }
        int at = start;
        while (at < line.length() && isInWord(line.charAt(at))) {
            at++;
        }
        return at;
    }

    static boolean isInWord(char c) {
        return (c >= 'a' && c <= 'z')
                || isDigit(c)
                || (c >= 'A' && c <= 'Z')
                || c == '_'
                || c == '.'
                || c == '$'
                || c == '-';
    }

    static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    /** Returns the word at a place, without its quotes and escapes. */
    static String word(String line, int start) {
        int end = endOfWord(line, start);
        return line.startsWith("\"", start) && end - start > 1
                ? unescape(line.substring(start + 1, end - 1))
                : line.substring(start, end);
    }

    /** Returns the word after the first occurrence of a mark, or the empty string. */
    static String wordAfter(String line, String mark) {
        int at = line.indexOf(mark);
        return at < 0 ? "" : word(line, at + mark.length());
    }

    /** Returns the number after the last occurrence of a mark, or -1. */
    static int numberAfter(String line, String mark) {
        int at = line.lastIndexOf(mark);
        if (at < 0) {
            return -1;
        }
        at += mark.length();
        return Integer.parseInt(line, at, endOfWord(line, at), 10);
    }

    private static String unescape(String text) {
        if (text.indexOf('\\') < 0) {
            return text;
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        int at = 0;
        for (int slash = text.indexOf('\\'); slash >= 0; slash = text.indexOf('\\', at)) {
            bytes.writeBytes(text.substring(at, slash).getBytes(StandardCharsets.UTF_8));
            boolean doubled = text.startsWith("\\", slash + 1);
            at = Math.min(text.length(), slash + (doubled ? 2 : 3));
            bytes.write(doubled ? '\\' : HexFormat.fromHexDigits(text, slash + 1, at));
        }
        bytes.writeBytes(text.substring(at).getBytes(StandardCharsets.UTF_8));
        return bytes.toString(StandardCharsets.UTF_8);
    }
}
