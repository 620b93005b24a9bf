package dev.pgo.format.internal.codec;

/** The constants of the container: a preamble, then frames of kind, length, payload and checksum. */
public final class Frames {
    public static final int MAJOR = 1;
    public static final int MINOR = 2;

    public static final int HEADER = 1;
    public static final int SHAPES = 2;
    public static final int COUNTS = 3;
    public static final int SKIPPED = 4;
    public static final int END = 255;

    /** The most bytes in one frame's payload, and in the decoded names of one chunk. */
    public static final int MAX_PAYLOAD = 64 << 20;

    // As in PNG, the high bit and the line ends expose a transfer in text mode.
    static final byte[] MAGIC = {(byte) 0x89, 'P', 'G', 'O', '\r', '\n', 0x1a, '\n'};
    static final int PREAMBLE = MAGIC.length + 4;
    static final int KIND_AND_LENGTH = 5;
    static final int END_CHECKSUMS = 1;

    private Frames() {}

    /** Returns whether the bytes begin with the magic, or are a cut piece of it. */
    public static boolean startsLikeMagic(byte[] head, int length) {
        for (int i = 0; i < Math.min(length, MAGIC.length); i++) {
            if (head[i] != MAGIC[i]) {
                return false;
            }
        }
        return length > 0;
    }
}
