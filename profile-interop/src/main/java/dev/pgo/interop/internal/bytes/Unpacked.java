package dev.pgo.interop.internal.bytes;

import java.io.IOException;
import java.io.InputStream;
import java.util.zip.ZipException;

/** The output of a decompressor, cut off with a {@link ZipException} as soon as it outgrows its input. */
public final class Unpacked extends CountingStream {
    private final CountingStream packed;

    /** Guards a stream that unpacks what it reads from {@code packed}. */
    public Unpacked(InputStream unpacking, CountingStream packed) {
        super(unpacking);
        this.packed = packed;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        if (count() > Limits.UNPACK_ALLOWANCE + Limits.UNPACK_RATIO * packed.count()) {
            throw new ZipException("it unpacks past the limit of 4 MiB plus 100 times its packed size");
        }
        return super.read(buffer, offset, length);
    }
}
