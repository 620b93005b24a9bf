package dev.pgo.interop.internal.bytes;

import dev.pgo.format.support.ProfileException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * A cursor over one named part of a file in memory. A read outside the part is a {@link ProfileException} that gives
 * the byte, so a reader checks no bounds itself.
 */
public final class ByteReader {
    // The array is the buffer's, where it has a plain one. Bytes come from it several times faster.
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Origin(String file, String remedy, byte @Nullable [] array) {}

    private final Origin origin;
    private final ByteBuffer data;
    private final String part;
    private final int start;
    private final int end;
    private int at;

    /**
     * Covers a buffer up to its limit. Numbers of a fixed width are read in the buffer's byte order.
     *
     * @param file starts each message
     * @param remedy ends each message
     */
    public ByteReader(String file, ByteBuffer data, String remedy) {
        this(
                new Origin(file, remedy, data.hasArray() && data.arrayOffset() == 0 ? data.array() : null),
                data,
                "the file",
                0,
                data.limit());
    }

    /** Covers an array whose numbers are little-endian. */
    public ByteReader(String file, byte[] data, String remedy) {
        this(file, ByteBuffer.wrap(data).order(ByteOrder.LITTLE_ENDIAN), remedy);
    }

    private ByteReader(Origin origin, ByteBuffer data, String part, int start, int end) {
        this.origin = origin;
        this.data = data;
        this.part = part;
        this.start = start;
        this.end = end;
        this.at = start;
    }

    /** Returns a part of this part. */
    public ByteReader part(String name, long offset, long length) {
        if (offset < 0 || length < 0 || length > size() - offset) {
            throw fault("the file is cut short or damaged: " + name + " (" + length + " bytes at byte "
                    + (start + offset) + ") does not fit in " + part + ", which ends at byte " + end);
        }
        return new ByteReader(origin, data, name, start + (int) offset, start + (int) (offset + length));
    }

    /** Returns a new cursor at an offset, which was read from {@code source}: a fault is placed there. */
    public ByteReader from(long offset, ByteReader source) {
        if (offset < 0 || offset >= size()) {
            throw source.fault("offset " + offset + " points outside " + part + ", which has " + size() + " bytes");
        }
        return new ByteReader(origin, data, part, start + (int) offset, end);
    }

    /** Returns the next bytes as a part, and moves past them. */
    public ByteReader take(String name, long length) {
        ByteReader taken = part(name, position(), length);
        at = taken.end;
        return taken;
    }

    public int size() {
        return end - start;
    }

    public int position() {
        return at - start;
    }

    /** Returns the position in the file. */
    public int place() {
        return at;
    }

    public int remaining() {
        return end - at;
    }

    public boolean hasMore() {
        return at < end;
    }

    public ByteReader skip(long count) {
        advance(count);
        return this;
    }

    public int u8() {
        if (origin.array != null && at < end) {
            return origin.array[at++] & 0xFF;
        }
        return Byte.toUnsignedInt(data.get(advance(1)));
    }

    public int u16() {
        return data.getChar(advance(2));
    }

    public long u32() {
        return Integer.toUnsignedLong(i32());
    }

    public int i32() {
        return data.getInt(advance(4));
    }

    public long i64() {
        return data.getLong(advance(8));
    }

    /** Reads an unsigned LEB128 number: seven bits a byte, the lowest first. */
    public long varint() {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            int next = u8();
            value |= (next & 0x7FL) << shift;
            if (next < 0x80) {
                return value;
            }
        }
        throw fault("the file is damaged: a number does not end");
    }

    public byte[] bytes(long count) {
        int from = advance(count);
        byte[] bytes = new byte[(int) count];
        data.get(from, bytes);
        return bytes;
    }

    /** Reads so many bytes of text. */
    public String text(long length, Charset charset) {
        return new String(bytes(length), charset);
    }

    /** Reads UTF-8 and the zero that ends it. */
    public String terminated(int limit) {
        int from = at;
        while (u8() != 0) {
            if (at - from > limit) {
                throw fault("a name is longer than the limit of " + limit + " bytes");
            }
        }
        return StandardCharsets.UTF_8.decode(data.slice(from, at - from - 1)).toString();
    }

    public ProfileException fault(String cause) {
        return new ProfileException(origin.file + ": byte " + at + ": " + cause, origin.remedy);
    }

    private int advance(long count) {
        if (count < 0 || count > end - at) {
            throw fault(part + " is cut short");
        }
        at += (int) count;
        return at - (int) count;
    }
}
