package dev.pgo.format;

import dev.pgo.format.proto.Wire;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32C;

/** The container as {@code docs/format.md} describes it, written without the product's classes. */
final class Container {
    @SuppressWarnings("ArrayRecordComponent")
    record Frame(int kind, byte[] payload) {}

    private Container() {}

    /** Returns the frames before the end marker. */
    static List<Frame> split(byte[] file) {
        ByteBuffer in = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN).position(12);
        List<Frame> frames = new ArrayList<>();
        for (int kind = in.get() & 0xff; kind != 255; kind = in.get() & 0xff) {
            byte[] payload = new byte[in.getInt()];
            in.get(payload).getInt();
            frames.add(new Frame(kind, payload));
        }
        return frames;
    }

    static byte[] join(int major, int minor, List<Frame> frames) {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        byte[] preamble = {(byte) 0x89, 'P', 'G', 'O', '\r', '\n', 0x1a, '\n', (byte) major, 0, (byte) minor, 0};
        CRC32C sums = new CRC32C();
        for (Frame frame : frames) {
            byte[] bytes = sealed(file.size() == 0 ? preamble : new byte[0], frame);
            sums.update(Arrays.copyOfRange(bytes, bytes.length - 4, bytes.length));
            file.writeBytes(bytes);
        }
        byte[] end = Wire.End.newBuilder()
                .setChecksums((int) sums.getValue())
                .build()
                .toByteArray();
        file.writeBytes(sealed(new byte[0], new Frame(255, end)));
        return file.toByteArray();
    }

    private static byte[] sealed(byte[] before, Frame frame) {
        ByteBuffer out =
                ByteBuffer.allocate(before.length + 9 + frame.payload.length).order(ByteOrder.LITTLE_ENDIAN);
        out.put(before).put((byte) frame.kind).putInt(frame.payload.length).put(frame.payload);
        CRC32C sum = new CRC32C();
        sum.update(out.array(), 0, out.position());
        return out.putInt((int) sum.getValue()).array();
    }
}
