package dev.pgo.interop.internal.llvm.ir;

import dev.pgo.format.support.ProfileException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The lines of a dump that are not blank, stripped, with one line of look-ahead. */
final class IrLines {
    /** Only a constant, such as an embedded file, is longer. Its start is all that is needed. */
    private static final int KEPT_BYTES = 16 << 20;

    private final Path file;
    private final InputStream in;
    private final byte[] buffer = new byte[1 << 16];
    private final ByteArrayOutputStream line = new ByteArrayOutputStream();
    private int at;
    private int end;
    private boolean afterReturn;
    private long number;
    private @Nullable String ahead;

    IrLines(Path file, InputStream in) {
        this.file = file;
        this.in = in;
    }

    /** Returns the next line without taking it, or null at the end. */
    @Nullable
    String peek() throws IOException {
        while (ahead == null && readLine()) {
            String text = line.toString(StandardCharsets.UTF_8);
            text = (number == 1 && text.startsWith("\uFEFF") ? text.substring(1) : text).strip();
            ahead = text.isEmpty() ? null : text;
        }
        return ahead;
    }

    /** Takes the next line, which must be there. */
    String next() throws IOException {
        String next = peek();
        if (next == null) {
            throw cutShort();
        }
        ahead = null;
        return next;
    }

    ProfileException cutShort() {
        return fault("the dump is cut short");
    }

    /** Returns the refusal of the line that was last read. */
    ProfileException fault(String cause) {
        return new ProfileException(file + ": line " + Math.max(1, number) + ": " + cause, IrFormat.HOW_TO_MAKE);
    }

    private boolean readLine() throws IOException {
        line.reset();
        while (at < end || fill()) {
            at += afterReturn && buffer[at] == '\n' ? 1 : 0;
            afterReturn = false;
            int start = at;
            while (at < end && buffer[at] != '\n' && buffer[at] != '\r') {
                at++;
            }
            line.write(buffer, start, Math.min(at - start, KEPT_BYTES - line.size()));
            if (at < end) {
                afterReturn = buffer[at++] == '\r';
                number++;
                return true;
            }
        }
        number += line.size() > 0 ? 1 : 0;
        return line.size() > 0;
    }

    private boolean fill() throws IOException {
        at = 0;
        end = Math.max(0, in.read(buffer));
        return end > 0;
    }
}
