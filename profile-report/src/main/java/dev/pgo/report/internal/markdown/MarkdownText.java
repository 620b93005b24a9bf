package dev.pgo.report.internal.markdown;

import dev.pgo.report.internal.words.SafeText;

/** Keeps text from becoming markup, a link, a mention or the end of a table cell. */
final class MarkdownText {
    /** A forge finds mentions and references after it has undone escapes; only an invisible space stops it. */
    private static final String ZERO_WIDTH_SPACE = "&#8203;";

    private MarkdownText() {}

    static String plain(String text) {
        String line = SafeText.line(text).strip();
        StringBuilder safe = new StringBuilder(line.length());
        for (int i = 0; i < line.length(); i++) {
            char c = line.charAt(i);
            switch (c) {
                case '<' -> safe.append("&lt;");
                case '>' -> safe.append("&gt;");
                case '&' -> safe.append("&amp;");
                case '|' -> safe.append("&#124;");
                case '\\', '`', '*', '_', '[', ']', '~', '$' ->
                    safe.append('\\').append(c);
                case '@' -> safe.append(c).append(ZERO_WIDTH_SPACE);
                case '#' -> safe.append("\\#").append(isDigitAt(line, i + 1) ? ZERO_WIDTH_SPACE : "");
                case ':' -> safe.append(c).append(line.startsWith("//", i + 1) ? ZERO_WIDTH_SPACE : "");
                case '.' ->
                    safe.append(line.startsWith("www", i - 3) ? ZERO_WIDTH_SPACE : "")
                            .append(c);
                default -> safe.append(c);
            }
        }
        return safe.toString();
    }

    /** Returns text that starts a line, where it could also begin a list or be a rule. */
    static String paragraph(String text) {
        String safe = plain(text);
        return safe.matches("[-+].*|[0-9]+[.)]( .*)?") ? ZERO_WIDTH_SPACE + safe : safe;
    }

    /** Returns a name as a code span, or as plain text if it has a character that renderers disagree about there. */
    static String code(String text) {
        String line = SafeText.line(text);
        for (int i = 0; i < line.length(); i++) {
            if ("`|<\\".indexOf(line.charAt(i)) >= 0) {
                return plain(text);
            }
        }
        return line.isBlank() ? "" : "`" + line + "`";
    }

    private static boolean isDigitAt(String text, int index) {
        return index < text.length() && Character.isDigit(text.charAt(index));
    }
}
