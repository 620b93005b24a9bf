package dev.pgo.report.internal.html.data;

import dev.pgo.report.internal.words.SafeText;

/** Users' text as a page shows it. */
public final class PageText {
    private static final int LONGEST = 600;

    private PageText() {}

    /** Returns the text with its control characters spelled out, and without its middle if it would flood the page. */
    public static String of(String text) {
        String line = SafeText.line(text);
        if (line.codePointCount(0, line.length()) <= LONGEST) {
            return line;
        }
        return line.substring(0, line.offsetByCodePoints(0, LONGEST / 2))
                + "…"
                + line.substring(line.offsetByCodePoints(line.length(), -LONGEST / 2));
    }
}
