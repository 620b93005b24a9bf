package dev.pgo.interop.internal.llvm;

import dev.pgo.format.support.ProfileException;
import dev.pgo.interop.internal.bytes.Limits;
import dev.pgo.interop.internal.bytes.Text;
import java.io.IOException;
import java.io.Reader;
import org.jspecify.annotations.Nullable;

/** The lines of one of LLVM's text profiles that say something, trimmed, with one line of look-ahead. */
public final class Lines {
    private static final String REMEDY = "Copy the file again, or write it again with llvm-profdata merge --text.";

    private final String name;
    private final Reader in;
    private final char[] buffer = new char[1 << 13];
    private final StringBuilder line = new StringBuilder();
    private int at;
    private int end;
    private boolean afterReturn;
    private long linesRead;
    private long place;
    private @Nullable String ahead;

    public Lines(String name, Reader in) {
        this.name = name;
        this.in = in;
    }

    /** Returns the next line without taking it, or an empty string at the end. */
    public String peek() throws IOException {
        if (ahead == null) {
            ahead = find();
        }
        return ahead;
    }

    /** Takes the next line, which must be there. */
    public String next(String what) throws IOException {
        String next = peek();
        place = linesRead;
        if (next.isEmpty()) {
            throw fault("the file is cut short: it ends before " + what);
        }
        if (next.indexOf('\uFFFD') >= 0) {
            throw new ProfileException(where() + "the line is not UTF-8", "Save the file as UTF-8.");
        }
        ahead = null;
        return next;
    }

    /** Returns the white space before the line that was just taken. */
    public String indent() {
        return line.substring(0, line.length() - line.toString().stripLeading().length());
    }

    /** Takes an unsigned 64-bit number. */
    long number(String what) throws IOException {
        return parse(next(what), what);
    }

    /** Takes the number of items that follow. */
    int size(String what) throws IOException {
        return size(next(what), what);
    }

    int size(String text, String what) {
        long size = parse(text, what);
        if (size < 0 || size > Limits.ITEMS) {
            throw fault(what + " is " + text + ", past the limit of 1,000,000");
        }
        return (int) size;
    }

    public long parse(String text, String what) {
        try {
            boolean hex = text.regionMatches(true, 0, "0x", 0, 2);
            return Long.parseUnsignedLong(text, hex ? 2 : 0, text.length(), hex ? 16 : 10);
        } catch (NumberFormatException e) {
            throw fault("expected " + what + ", a whole number from 0 to 2^64 - 1, but found " + Text.quote(text));
        }
    }

    /** Returns the refusal of the line that was last taken. */
    public ProfileException fault(String cause) {
        return new ProfileException(where() + cause, REMEDY);
    }

    /** Returns a refusal at the last line of the file. */
    ProfileException atEnd(String cause) {
        place = linesRead;
        return fault(cause);
    }

    private String where() {
        return name + ": line " + place + ": ";
    }

    private String find() throws IOException {
        boolean announced = false;
        while (readLine()) {
            String text = line.toString().strip();
            if (text.startsWith("#")) {
                announced = text.equals(ProftextWriter.VALUE_KINDS) || text.equals(ProftextWriter.BITMAP_BYTES);
            } else if (!text.isEmpty()) {
                return text;
            }
        }
        // These parts of a record are optional, so only their captions show that they are missing.
        if (announced) {
            throw atEnd("the file is cut short: it ends after a caption");
        }
        return "";
    }

    // Not BufferedReader.readLine, which has no bound and hides a missing line end.
    private boolean readLine() throws IOException {
        line.setLength(0);
        while (at < end || fill()) {
            if (afterReturn && buffer[at] == '\n') {
                at++;
            }
            afterReturn = false;
            int start = at;
            while (at < end && buffer[at] != '\n' && buffer[at] != '\r') {
                at++;
            }
            line.append(buffer, start, at - start);
            if (line.length() > Limits.TEXT_LENGTH) {
                place = linesRead + 1;
                throw fault("the line is longer than the limit of 1 MiB");
            }
            if (at < end) {
                afterReturn = buffer[at++] == '\r';
                linesRead++;
                return true;
            }
        }
        if (!line.toString().isBlank()) {
            place = linesRead + 1;
            throw new ProfileException(
                    where() + "the last line has no line end, so the file seems cut short",
                    "Copy it again or, if it is whole, end it with a new line.");
        }
        return false;
    }

    private boolean fill() throws IOException {
        at = 0;
        end = Math.max(0, in.read(buffer));
        return end > 0;
    }
}
