package dev.pgo.interop.internal.jfr;

import dev.pgo.format.support.ProfileException;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The sizes of a recording's chunks, and the time that they span. Finding those checks their framing, which the JDK's parser trusts: that waits
 * for an unfinished chunk to end, follows links that run in a circle, and takes a cut for the end of the file.
 */
record Chunks(List<Long> sizes, Instant start, Instant end) {
    private static final int MAGIC = 0x464C5200;
    private static final int HEADER = 68;

    // Places in the header.
    private static final int SIZE = 8;
    private static final int LAST_CHECKPOINT = 16;
    private static final int METADATA = 24;
    private static final int START = 32;
    private static final int DURATION = 40;
    private static final int STATE = 64;

    private static final long METADATA_EVENT = 0;
    private static final long CHECKPOINT_EVENT = 1;

    static Chunks check(String name, Path file) throws IOException {
        long first = Long.MAX_VALUE;
        long last = 0;
        List<Long> sizes = new ArrayList<>();
        try (FileChannel channel = FileChannel.open(file)) {
            for (long at = 0; at < channel.size(); ) {
                String place = name + ": byte " + at;
                ByteBuffer chunk = channel.map(
                        FileChannel.MapMode.READ_ONLY, at, Math.min(channel.size() - at, Integer.MAX_VALUE));
                if (chunk.limit() < HEADER || chunk.getInt(0) != MAGIC) {
                    throw damaged(place, "no chunk starts here");
                }
                if (chunk.get(STATE) != 0) {
                    throw new ProfileException(
                            place + ": the recording was not finished",
                            "Dump it with jcmd PID JFR.dump, or let its JVM exit.");
                }
                long size = chunk.getLong(SIZE);
                if (size < HEADER || size > chunk.limit()) {
                    throw damaged(place, "a chunk of " + size + " bytes does not fit in the file, or in 2 GiB");
                }
                if (!isFramed(chunk.limit((int) size))) {
                    throw damaged(place, "the events of a chunk do not fit together");
                }
                first = Math.min(first, chunk.getLong(START));
                last = Math.max(last, chunk.getLong(START) + chunk.getLong(DURATION));
                sizes.add(size);
                at += size;
            }
        }
        return new Chunks(sizes, Instant.EPOCH.plusNanos(first), Instant.EPOCH.plusNanos(Math.max(first, last)));
    }

    static ProfileException damaged(String place, String cause) {
        return new ProfileException(
                place + ": the recording is cut short or damaged: " + cause, "Copy or record it again.");
    }

    /** Events follow one another to the end, and each link leads to an earlier event of its kind. */
    private static boolean isFramed(ByteBuffer chunk) {
        Set<Long> checkpoints = new HashSet<>();
        boolean hasMetadata = false;
        try {
            for (long at = HEADER; at < chunk.limit(); ) {
                long size = varint(chunk.position((int) at));
                if (size <= 0 || size > chunk.limit() - at) {
                    return false;
                }
                long type = varint(chunk);
                hasMetadata |= type == METADATA_EVENT && at == chunk.getLong(METADATA);
                if (type == CHECKPOINT_EVENT) {
                    // Its time and duration come before the link.
                    varint(chunk);
                    varint(chunk);
                    long back = varint(chunk);
                    if (back != 0 && !checkpoints.contains(at + back)) {
                        return false;
                    }
                    checkpoints.add(at);
                }
                at += size;
            }
        } catch (BufferUnderflowException e) {
            return false;
        }
        return hasMetadata && checkpoints.contains(chunk.getLong(LAST_CHECKPOINT));
    }

    /** Reads up to eight bytes of 7 bits, and then one of 8. */
    private static long varint(ByteBuffer in) {
        long value = 0;
        for (int shift = 0; shift < 56; shift += 7) {
            byte next = in.get();
            value |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return value;
            }
        }
        return value | (long) in.get() << 56;
    }
}
