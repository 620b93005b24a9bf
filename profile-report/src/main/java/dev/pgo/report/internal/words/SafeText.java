package dev.pgo.report.internal.words;

/** Keeps users' text from acting on the terminal or document that it is written into. */
public final class SafeText {
    private SafeText() {}

    /** Returns the text on one line, with control characters and changes of writing direction spelled as escapes. */
    public static String line(String text) {
        StringBuilder safe = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '\n') {
                safe.append("\\n");
            } else if (c == '\r') {
                safe.append("\\r");
            } else if (c == '\t') {
                safe.append("\\t");
            } else if (acts(c)) {
                safe.append("\\u").append(Integer.toHexString(0x10000 | c), 1, 5);
            } else {
                safe.append(c);
            }
        }
        return safe.toString();
    }

    private static boolean acts(char c) {
        boolean separatorOrOverride = c >= 0x2028 && c <= 0x202e;
        boolean isolate = c >= 0x2066 && c <= 0x2069;
        return Character.isISOControl(c) || separatorOrOverride || isolate;
    }
}
