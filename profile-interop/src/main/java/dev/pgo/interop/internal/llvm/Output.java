package dev.pgo.interop.internal.llvm;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** A buffered stream of little-endian numbers that knows its position. */
final class Output {
    private final OutputStream stream;
    private final ByteBuffer buffer = ByteBuffer.allocate(1 << 16).order(ByteOrder.LITTLE_ENDIAN);
    private long flushed;

    Output(OutputStream stream) {
        this.stream = stream;
    }

    long position() {
        return flushed + buffer.position();
    }

    void word(long value) throws IOException {
        if (buffer.remaining() < 8) {
            flush();
        }
        buffer.putLong(value);
    }

    void words(long... values) throws IOException {
        for (long value : values) {
            word(value);
        }
    }

    /** Writes the low bytes of a number. */
    void number(long value, int width) throws IOException {
        word(value);
        buffer.position(buffer.position() - 8 + width);
    }

    /** Writes the zeros that make a size a multiple of eight. */
    void pad(long size) throws IOException {
        number(0, (int) (-size & 7));
    }

    /** Writes some bytes between their number and their padding. */
    void sized(byte[] bytes) throws IOException {
        word(bytes.length);
        bytes(bytes);
        pad(bytes.length);
    }

    void bytes(byte[] bytes) throws IOException {
        if (bytes.length <= buffer.remaining()) {
            buffer.put(bytes);
        } else {
            flush();
            stream.write(bytes);
            flushed += bytes.length;
        }
    }

    void flush() throws IOException {
        stream.write(buffer.array(), 0, buffer.position());
        flushed += buffer.position();
        buffer.clear();
    }
}
