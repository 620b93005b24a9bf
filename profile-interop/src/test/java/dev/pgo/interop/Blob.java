package dev.pgo.interop;

import java.io.ByteArrayOutputStream;

/** Little-endian bytes, for building assemblies. */
final class Blob extends ByteArrayOutputStream {
    static Blob of(int... bytes) {
        return new Blob().add(bytes);
    }

    Blob add(int... bytes) {
        for (int each : bytes) {
            write(each);
        }
        return this;
    }

    Blob add(byte[] bytes) {
        writeBytes(bytes);
        return this;
    }

    Blob add(Blob other) {
        return add(other.toByteArray());
    }

    /** Adds numbers of one width. */
    Blob fixed(int width, long... values) {
        for (long value : values) {
            for (int i = 0; i < width; i++) {
                write((int) (value >> (8 * i)));
            }
        }
        return this;
    }

    Blob compressed(int value) {
        if (value < 0x80) {
            return add(value);
        }
        return value < 0x4000
                ? add(0x80 | (value >> 8), value)
                : add(0xC0 | (value >> 24), value >> 16, value >> 8, value);
    }

    /** Adds a TypeRef or TypeSpec token as signatures hold it. */
    Blob type(int token) {
        return compressed(((token & 0xFFFFFF) << 2) | (token >>> 24 == 1 ? 1 : 2));
    }

    Blob padTo(int length) {
        return add(new byte[length - size()]);
    }
}
