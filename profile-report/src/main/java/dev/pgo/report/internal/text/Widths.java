package dev.pgo.report.internal.text;

import java.util.ArrayList;
import java.util.List;

/** Measures, shortens and wraps text by the columns that a terminal gives it. */
final class Widths {
    private static final String GAP = "...";
    private static final String JOINTS = "./\\:$,(<[_";
    /** First and last code points of the East Asian and emoji ranges that take two columns. */
    private static final int[] WIDE = {
        0x1100, 0x115f, 0x2e80, 0xa4cf, 0xac00, 0xd7a3, 0xf900, 0xfaff, 0xfe30, 0xfe6f, 0xff00, 0xff60, 0xffe0, 0xffe6,
        0x1f300, 0x1faff, 0x20000, 0x3fffd
    };

    private Widths() {}

    static int of(String text) {
        int width = 0;
        for (int at = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
            width += of(text.codePointAt(at));
        }
        return width;
    }

    private static int of(int codePoint) {
        if (codePoint < 0x300) {
            return 1;
        }
        int type = Character.getType(codePoint);
        if (type == Character.NON_SPACING_MARK || type == Character.FORMAT) {
            return 0;
        }
        for (int i = 0; i < WIDE.length; i += 2) {
            if (codePoint >= WIDE[i] && codePoint <= WIDE[i + 1]) {
                return 2;
            }
        }
        return 1;
    }

    /** Cuts from the middle, and keeps more of the end, where names and paths differ most. */
    static String shorten(String text, int width) {
        if (of(text) <= width) {
            return text;
        }
        int room = Math.max(0, width - GAP.length());
        int tail = text.length();
        for (int left = room - room / 3; of(text.codePointBefore(tail)) <= left; ) {
            left -= of(text.codePointBefore(tail));
            tail = text.offsetByCodePoints(tail, -1);
        }
        return text.substring(0, end(text, 0, room / 3)) + GAP + text.substring(tail);
    }

    /** Breaks at spaces. A word that is wider than a line breaks between the parts of a name, or else anywhere. The width is at least 2. */
    static List<String> wrap(String text, int width) {
        List<String> lines = new ArrayList<>();
        int start = 0;
        for (int end = end(text, 0, width); end < text.length(); end = end(text, start, width)) {
            int space = end;
            while (space > start && text.charAt(space) != ' ') {
                space--;
            }
            int cut = space > start ? space : joint(text, start, end);
            lines.add(text.substring(start, cut));
            start = space > start ? space + 1 : cut;
        }
        lines.add(text.substring(start));
        return lines;
    }

    /** Returns the width of the widest word. */
    static int ofWidestWord(String text) {
        int widest = 0;
        for (String word : text.split(" ", -1)) {
            widest = Math.max(widest, of(word));
        }
        return widest;
    }

    private static int joint(String text, int start, int end) {
        for (int at = end; at > start + 1; at--) {
            if (JOINTS.indexOf(text.charAt(at - 1)) >= 0) {
                return at;
            }
        }
        return end;
    }

    /** Returns where the longest run from {@code start} ends that fits the width. */
    private static int end(String text, int start, int width) {
        int at = start;
        for (int left = width; at < text.length() && of(text.codePointAt(at)) <= left; ) {
            left -= of(text.codePointAt(at));
            at = text.offsetByCodePoints(at, 1);
        }
        return at;
    }
}
