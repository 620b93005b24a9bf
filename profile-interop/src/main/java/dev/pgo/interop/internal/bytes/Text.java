package dev.pgo.interop.internal.bytes;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.util.Locale;

/** Text on its way in from a file, and back out in a message. */
public final class Text {
    private static final int QUOTED = 60;

    private Text() {}

    /** Decodes UTF-8, or what a byte-order mark says: Windows PowerShell redirects into UTF-16. */
    public static Reader decode(InputStream in) throws IOException {
        PushbackInputStream bytes = new PushbackInputStream(in);
        int first = bytes.read();
        if (first >= 0) {
            bytes.unread(first);
        }
        Reader reader = new BufferedReader(
                new InputStreamReader(bytes, first >= 0xFE ? StandardCharsets.UTF_16 : StandardCharsets.UTF_8));
        reader.mark(1);
        if (reader.read() != '\uFEFF') {
            reader.reset();
        }
        return reader;
    }

    /** Quotes a piece of a file, cut to a length that suits a message. */
    public static String quote(String text) {
        String shown = text.length() <= QUOTED ? text : text.substring(0, QUOTED) + "...";
        return "'" + shown.replaceAll("\\p{Cc}", "?") + "'";
    }

    /** Returns such as "1 site" or "1,200 sites". */
    public static String count(long count, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
    }
}
