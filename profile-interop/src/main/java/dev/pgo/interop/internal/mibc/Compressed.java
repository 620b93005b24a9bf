package dev.pgo.interop.internal.mibc;

import dev.pgo.interop.internal.bytes.ByteReader;
import dev.pgo.interop.internal.bytes.ByteWriter;

/** The compressed unsigned integers of ECMA-335 II.23.2: one, two or four bytes, the highest first. */
final class Compressed {
    private Compressed() {}

    static int read(ByteReader in) {
        int first = in.u8();
        if (first < 0x80) {
            return first;
        }
        return first < 0xC0
                ? (first & 0x3F) << 8 | in.u8()
                : (first & 0x1F) << 24 | in.u8() << 16 | in.u8() << 8 | in.u8();
    }

    static ByteWriter of(int value) {
        ByteWriter out = new ByteWriter();
        if (value < 0x80) {
            return out.fixed(1, value);
        }
        return value < 0x4000
                ? out.fixed(1, 0x80 | value >> 8, value)
                : out.fixed(1, 0xC0 | value >> 24, value >> 16, value >> 8, value);
    }
}
