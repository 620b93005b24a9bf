package dev.pgo.interop;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Files of GCC's: real ones, which {@code gcc/make.sh} made, and ones in GCC 15's layout that are put together here. */
final class Gcdas {
    static final int OUR_STAMP = 0x70676f01;
    static final int ARCS = 0;
    static final int TOP_VALUES = 3;
    static final int IOR = 6;
    static final int TIME = 7;
    static final int CONDITIONS = 8;

    private final Blob bytes = new Blob();

    Gcdas(int stamp, long runs, long sumMax) {
        bytes.fixed(4, 0x67636461, 0x4235322a, stamp, 0, 0xa1000000L, 8, runs, sumMax);
    }

    static byte[] fixture(String name) throws IOException {
        try (InputStream in = Gcdas.class.getResourceAsStream("gcc/" + name)) {
            return in.readAllBytes();
        }
    }

    /** Returns a file of one run of one function. */
    static byte[] of(int stamp, int ident, long count) {
        return new Gcdas(stamp, 1, count)
                .function(ident, 0)
                .counters(ARCS, count)
                .bytes();
    }

    Gcdas function(int ident, int lineChecksum) {
        bytes.fixed(4, 0x01000000, 12, ident, lineChecksum, 0xcf6);
        return this;
    }

    Gcdas counters(int kind, long... values) {
        bytes.fixed(4, 0x01a10000 + (kind << 17), 8L * values.length).fixed(8, values);
        return this;
    }

    Gcdas zeros(int kind, long count) {
        bytes.fixed(4, 0x01a10000 + (kind << 17), -8 * count);
        return this;
    }

    byte[] bytes() {
        return new Blob().add(bytes).fixed(4, 0).toByteArray();
    }

    byte[] bigEndian() {
        ByteBuffer little = ByteBuffer.wrap(bytes()).order(ByteOrder.LITTLE_ENDIAN);
        ByteBuffer big = ByteBuffer.allocate(little.limit());
        while (little.hasRemaining()) {
            big.putInt(little.getInt());
        }
        return big.array();
    }
}
