package dev.pgo.format.internal.codec;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32C;

/** Writes the preamble and checksummed frames. */
public final class FrameOutput {
    private final OutputStream out;
    private final CRC32C frameSum = new CRC32C();
    private final CRC32C sumOfSums = new CRC32C();

    /** Writes the preamble, which the first frame's checksum covers. */
    public FrameOutput(OutputStream out) throws IOException {
        this.out = out;
        put(buffer(Frames.PREAMBLE)
                .put(Frames.MAGIC)
                .putShort((short) Frames.MAJOR)
                .putShort((short) Frames.MINOR)
                .array());
    }

    /** Writes one frame. */
    public void write(int kind, byte[] payload) throws IOException {
        if (payload.length > Frames.MAX_PAYLOAD) {
            throw new IOException("one chunk of the profile exceeds the format's limit of 64 MiB");
        }
        put(buffer(Frames.KIND_AND_LENGTH)
                .put((byte) kind)
                .putInt(payload.length)
                .array());
        put(payload);
        byte[] sum = buffer(4).putInt((int) frameSum.getValue()).array();
        out.write(sum);
        sumOfSums.update(sum);
        frameSum.reset();
    }

    /** Writes the end marker. */
    public void end() throws IOException {
        MessageOutput end = new MessageOutput();
        end.coded().writeFixed32(Frames.END_CHECKSUMS, (int) sumOfSums.getValue());
        write(Frames.END, end.toBytes());
    }

    private void put(byte[] bytes) throws IOException {
        frameSum.update(bytes);
        out.write(bytes);
    }

    private static ByteBuffer buffer(int size) {
        return ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
    }
}
