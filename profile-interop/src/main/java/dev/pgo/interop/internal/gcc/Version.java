package dev.pgo.interop.internal.gcc;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The compiler that a file is for. GCC ignores the file of any other version, even of another minor one.
 *
 * @param code four characters: the major version's tens as a letter, its units, the minor version and the kind of
 *     release. {@code B22*} is 12.2
 */
record Version(String code, boolean bigEndian) {
    static final int OLDEST = 9;
    static final int NEWEST = 16;

    private static final Pattern CODE = Pattern.compile("[A-Z]\\d\\d[!-~]");
    private static final String BIG_ENDIAN = "-be";

    /** Returns the version of a file's second word, or null if it is not one that we read. */
    static @Nullable Version of(int word, boolean bigEndian) {
        String code = new String(ByteBuffer.allocate(4).putInt(word).array(), StandardCharsets.ISO_8859_1);
        return parse(bigEndian ? code + BIG_ENDIAN : code);
    }

    /** Reads what {@link #toString} gives. */
    static @Nullable Version parse(String text) {
        boolean bigEndian = text.endsWith(BIG_ENDIAN);
        Version version =
                new Version(bigEndian ? text.substring(0, text.length() - BIG_ENDIAN.length()) : text, bigEndian);
        return CODE.matcher(version.code).matches() && version.major() >= OLDEST && version.major() <= NEWEST
                ? version
                : null;
    }

    int word() {
        return ByteBuffer.wrap(code.getBytes(StandardCharsets.ISO_8859_1)).getInt();
    }

    int major() {
        return 10 * (code.charAt(0) - 'A') + (code.charAt(1) - '0');
    }

    /** Returns the bytes in one unit of a record's or a string's length. */
    int lengthUnit() {
        return major() >= 12 ? 1 : Integer.BYTES;
    }

    /** Returns whether a checksum follows the header's stamp. */
    boolean hasChecksum() {
        return major() >= 12;
    }

    @Override
    public String toString() {
        return bigEndian ? code + BIG_ENDIAN : code;
    }
}
