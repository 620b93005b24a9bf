package dev.pgo.interop.internal.mibc;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;

/** Little-endian bytes on their way into an assembly. */
final class Buffer extends ByteArrayOutputStream {
    /** Adds numbers of one width. */
    Buffer fixed(int width, long... values) {
        for (long value : values) {
            for (int i = 0; i < width; i++) {
                write((int) (value >> (8 * i)));
            }
        }
        return this;
    }

    /** Adds a compressed unsigned integer (ECMA-335 II.23.2). */
    Buffer compressed(int value) {
        if (value < 0x80) {
            return fixed(1, value);
        }
        return value < 0x4000
                ? fixed(1, 0x80 | value >> 8, value)
                : fixed(1, 0xC0 | value >> 24, value >> 16, value >> 8, value);
    }

    Buffer bytes(byte[] bytes) {
        writeBytes(bytes);
        return this;
    }

    Buffer bytes(Buffer other) {
        write(other.buf, 0, other.count);
        return this;
    }

    /** Adds UTF-8 and the zero that ends it. */
    Buffer terminated(String text) {
        return bytes(text.getBytes(StandardCharsets.UTF_8)).fixed(1, 0);
    }

    Buffer zeros(int count) {
        return bytes(new byte[count]);
    }

    /** Pads to a multiple of a power of two. */
    Buffer align(int multiple) {
        return zeros(-size() & (multiple - 1));
    }
}
