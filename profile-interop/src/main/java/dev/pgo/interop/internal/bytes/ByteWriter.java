package dev.pgo.interop.internal.bytes;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Bytes on their way into a file. Numbers of a fixed width are little-endian. */
public final class ByteWriter {
    private ByteBuffer buffer = ByteBuffer.allocate(64).order(ByteOrder.LITTLE_ENDIAN);
    private long drained;

    /** Adds the low {@code width} bytes of a number, 8 at most. */
    public ByteWriter fixed(int width, long value) {
        room(Long.BYTES).putLong(value).position(buffer.position() - Long.BYTES + width);
        return this;
    }

    /** Adds numbers of one width. */
    public ByteWriter fixed(int width, long... values) {
        for (long value : values) {
            fixed(width, value);
        }
        return this;
    }

    /** Adds an unsigned LEB128 number: seven bits a byte, the lowest first. */
    public ByteWriter varint(long value) {
        long rest = value;
        for (; rest >>> 7 != 0; rest >>>= 7) {
            fixed(1, rest | 0x80);
        }
        return fixed(1, rest);
    }

    public ByteWriter bytes(byte[] bytes) {
        room(bytes.length).put(bytes);
        return this;
    }

    public ByteWriter bytes(ByteWriter other) {
        room(other.size()).put(other.buffer.array(), 0, other.size());
        return this;
    }

    /** Adds UTF-8 and the zero that ends it. */
    public ByteWriter terminated(String text) {
        return bytes(text.getBytes(StandardCharsets.UTF_8)).fixed(1, 0);
    }

    public ByteWriter zeros(int count) {
        return bytes(new byte[count]);
    }

    /** Pads the {@link #position} to a multiple of a power of two. */
    public ByteWriter align(int multiple) {
        return zeros((int) (-position() & (multiple - 1)));
    }

    /** Returns how many bytes it holds. */
    public int size() {
        return buffer.position();
    }

    /** Returns how many bytes were added, with those that have been drained. */
    public long position() {
        return drained + size();
    }

    public byte[] toByteArray() {
        return Arrays.copyOf(buffer.array(), size());
    }

    /** Moves what it holds to a stream. A large file is drained now and then, so that it is never in memory whole. */
    public void drainTo(OutputStream out) throws IOException {
        out.write(buffer.array(), 0, size());
        drained += size();
        buffer.clear();
    }

    private ByteBuffer room(int length) {
        if (buffer.remaining() < length) {
            int capacity = Math.max(Math.addExact(size(), length), 2 * buffer.capacity());
            buffer =
                    ByteBuffer.allocate(capacity).order(ByteOrder.LITTLE_ENDIAN).put(buffer.flip());
        }
        return buffer;
    }
}
