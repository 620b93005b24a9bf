package dev.pgo.interop.internal.bytes;

import java.io.IOException;
import java.io.InputStream;

/** Counts the bytes read, which gives a fault in compressed data its place. */
public class CountingStream extends InputStream {
    private final InputStream in;
    private long count;

    public CountingStream(InputStream in) {
        this.in = in;
    }

    public final long count() {
        return count;
    }

    @Override
    public final int read() throws IOException {
        byte[] one = new byte[1];
        return readNBytes(one, 0, 1) == 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        int read = in.read(buffer, offset, length);
        count += Math.max(read, 0);
        return read;
    }

    @Override
    public final void close() throws IOException {
        in.close();
    }
}
