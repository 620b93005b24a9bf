package dev.pgo.interop.internal.format;

import dev.pgo.interop.internal.bytes.Text;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The first bytes of a file, by which its format is told. */
public final class Head {
    private static final int SIZE = 1 << 16;
    private static final int MAGIC = 32;

    private final byte[] bytes;
    private final String magic;
    private @Nullable String text;

    public Head(InputStream in) throws IOException {
        byte[] buffer = new byte[SIZE];
        int length = in.readNBytes(buffer, 0, SIZE);
        bytes = length == SIZE ? buffer : Arrays.copyOf(buffer, length);
        magic = new String(bytes, 0, Math.min(bytes.length, MAGIC), StandardCharsets.ISO_8859_1);
    }

    public byte[] bytes() {
        return bytes;
    }

    /** Returns whether the bytes start with one of these, a character standing for a byte. */
    public boolean startsWith(String... magics) {
        for (String each : magics) {
            if (magic.startsWith(each)) {
                return true;
            }
        }
        return false;
    }

    public boolean isGzip() {
        return startsWith("\u001f\u008b");
    }

    public String text() throws IOException {
        if (text == null) {
            StringWriter decoded = new StringWriter();
            Text.decode(new ByteArrayInputStream(bytes)).transferTo(decoded);
            text = decoded.toString();
        }
        return text;
    }

    /** Returns whether the bytes could be text, which has no NUL. */
    public boolean isText() throws IOException {
        return !text().contains("\0");
    }

    /** Returns the whole stream again, given what is left of it. */
    public InputStream before(InputStream rest) {
        return new SequenceInputStream(new ByteArrayInputStream(bytes), rest);
    }
}
