package dev.pgo.format.internal.codec;

import dev.pgo.format.support.ProfileException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.zip.CRC32C;

/** Reads frames one at a time, and hands out none whose checksum is wrong. */
public final class FrameInput {
    private static final String REMEDY = "Copy or collect the profile again.";

    private final String name;
    private final InputStream in;
    private final CRC32C frameSum = new CRC32C();
    private final CRC32C sumOfSums = new CRC32C();
    private final byte[] scratch = new byte[Frames.PREAMBLE];
    private final ByteBuffer numbers = ByteBuffer.wrap(scratch).order(ByteOrder.LITTLE_ENDIAN);
    private byte[] payload = new byte[1 << 13];
    private int length;
    private int checksum;
    private long position;
    private long frameStart;

    /** Reads and checks the preamble. */
    public FrameInput(String name, InputStream in) throws IOException {
        this.name = name;
        this.in = in;
        int read = in.readNBytes(scratch, 0, Frames.PREAMBLE);
        position = read;
        if (read == 0) {
            throw new ProfileException(name + ": the file is empty", REMEDY);
        }
        if (!Frames.startsLikeMagic(scratch, read)) {
            throw new ProfileException(
                    name + ": byte 0: not a pgo profile", "Give a file that pgo collect, merge or convert wrote.");
        }
        if (read < Frames.PREAMBLE) {
            throw cut();
        }
        int major = numbers.getChar(Frames.MAGIC.length);
        if (major > Frames.MAJOR) {
            throw new ProfileException(
                    name + ": byte 8: format version " + major + " is newer than this pgo reads (" + Frames.MAJOR + ")",
                    "Upgrade pgo.");
        }
        frameSum.update(scratch);
    }

    /** Reads the next frame and returns its kind. At the end marker it also checks the file as a whole. */
    public int next() throws IOException {
        frameStart = position;
        fill(scratch, 0, Frames.KIND_AND_LENGTH);
        frameSum.update(scratch, 0, Frames.KIND_AND_LENGTH);
        int kind = Byte.toUnsignedInt(scratch[0]);
        length = numbers.getInt(1);
        if (length < 0 || length > Frames.MAX_PAYLOAD) {
            throw damaged("a frame claims more than the limit of 64 MiB");
        }
        // The buffer grows only as bytes arrive, so that a false length costs no memory.
        int have = Math.min(length, payload.length);
        fill(payload, 0, have);
        while (have < length) {
            payload = Arrays.copyOf(payload, 2 * payload.length);
            int more = Math.min(length, payload.length) - have;
            fill(payload, have, more);
            have += more;
        }
        frameSum.update(payload, 0, length);
        fill(scratch, 0, 4);
        checksum = numbers.getInt(0);
        if (checksum != (int) frameSum.getValue()) {
            throw damaged("a frame's checksum is wrong");
        }
        frameSum.reset();
        if (kind == Frames.END) {
            checkEnd();
        }
        sumOfSums.update(scratch, 0, 4);
        return kind;
    }

    /** Returns a buffer that starts with the current payload, and that the next frame overwrites. */
    public byte[] payload() {
        return payload;
    }

    public int length() {
        return length;
    }

    public int checksum() {
        return checksum;
    }

    /** Returns the current payload's fields. */
    public MessageInput message() throws IOException {
        return new MessageInput(payload, length);
    }

    /** Returns the refusal of the current frame. */
    public ProfileException damaged(String cause) {
        return new ProfileException(name + ": byte " + frameStart + ": the profile is damaged: " + cause, REMEDY);
    }

    private void checkEnd() throws IOException {
        if ((int) message().number(Frames.END_CHECKSUMS, 0) != (int) sumOfSums.getValue()) {
            throw damaged("frames are missing or out of order");
        }
        if (in.read() >= 0) {
            frameStart = position;
            throw damaged("data follows the end marker");
        }
    }

    private void fill(byte[] buffer, int offset, int count) throws IOException {
        int read = in.readNBytes(buffer, offset, count);
        position += read;
        if (read < count) {
            throw cut();
        }
    }

    private ProfileException cut() {
        return new ProfileException(
                name + ": byte " + position + ": the profile is cut short: it ends before its end marker", REMEDY);
    }
}
