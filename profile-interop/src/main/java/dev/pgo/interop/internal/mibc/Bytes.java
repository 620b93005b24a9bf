package dev.pgo.interop.internal.mibc;

import dev.pgo.format.support.ProfileException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;

/** A cursor over one named part of an assembly. A read outside the part is a refusal that gives the byte. */
final class Bytes {
    static final String REMEDY = "Copy the file again, or make it again with dotnet-pgo create-mibc.";

    private final String file;
    private final ByteBuffer data;
    private final String part;
    private final int start;
    private final int end;
    private int at;

    /** Covers a whole assembly; {@code file} starts each message. */
    Bytes(String file, ByteBuffer data) {
        this(file, data.order(ByteOrder.LITTLE_ENDIAN), "the file", 0, data.limit());
    }

    private Bytes(String file, ByteBuffer data, String part, int start, int end) {
        this.file = file;
        this.data = data;
        this.part = part;
        this.start = start;
        this.end = end;
        this.at = start;
    }

    /** Returns a part of this part. */
    Bytes part(String name, long offset, long length) {
        if (offset < 0 || length < 0 || offset + length > size()) {
            throw fault("the file is cut short or damaged: " + name + " (" + length + " bytes at byte "
                    + (start + offset) + ") does not fit in " + part + ", which ends at byte " + end);
        }
        return new Bytes(file, data, name, start + (int) offset, start + (int) (offset + length));
    }

    /** Returns a new cursor at an offset, which was read from {@code source}: a fault is placed there. */
    Bytes from(long offset, Bytes source) {
        if (offset < 0 || offset >= size()) {
            throw source.fault("offset " + offset + " points outside " + part + ", which has " + size() + " bytes");
        }
        return new Bytes(file, data, part, start + (int) offset, end);
    }

    /** Returns the next bytes as a part, and moves past them. */
    Bytes take(String name, long length) {
        Bytes taken = part(name, position(), length);
        at = taken.end;
        return taken;
    }

    int size() {
        return end - start;
    }

    int position() {
        return at - start;
    }

    /** Returns the position in the file. */
    int place() {
        return at;
    }

    boolean hasMore() {
        return at < end;
    }

    Bytes skip(int count) {
        advance(count);
        return this;
    }

    int u8() {
        return Byte.toUnsignedInt(data.get(advance(1)));
    }

    int u16() {
        return data.getChar(advance(2));
    }

    long u32() {
        return Integer.toUnsignedLong(i32());
    }

    int i32() {
        return data.getInt(advance(4));
    }

    long i64() {
        return data.getLong(advance(8));
    }

    /** Reads a compressed unsigned integer (ECMA-335 II.23.2). */
    int compressed() {
        int first = u8();
        if (first < 0x80) {
            return first;
        }
        return first < 0xC0 ? (first & 0x3F) << 8 | u8() : (first & 0x1F) << 24 | u8() << 16 | u8() << 8 | u8();
    }

    /** Reads UTF-8 and the zero that ends it. */
    String terminated(int limit) {
        int from = at;
        while (u8() != 0) {
            if (at - from > limit) {
                throw fault("a name is longer than the limit of " + limit + " bytes");
            }
        }
        return decode(from, at - from - 1, StandardCharsets.UTF_8);
    }

    String utf16(int characters) {
        return decode(advance(2 * characters), 2 * characters, StandardCharsets.UTF_16LE);
    }

    ProfileException fault(String cause) {
        return new ProfileException(file + ": byte " + at + ": " + cause, REMEDY);
    }

    private String decode(int from, int length, Charset charset) {
        return charset.decode(data.slice(from, length)).toString();
    }

    private int advance(int count) {
        if (count < 0 || count > end - at) {
            throw fault(part + " is cut short");
        }
        at += count;
        return at - count;
    }
}
