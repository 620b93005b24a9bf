package dev.pgo.interop.internal.llvm;

import dev.pgo.format.support.ProfileException;
import dev.pgo.interop.internal.bytes.ByteReader;
import dev.pgo.interop.internal.bytes.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A binary file in memory: all of it, or a window that moves over it. Its buffer serves one file after another. A place is
 * read only after {@link #skip} and, where there may be a window, after {@link #show}.
 */
final class Image {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final String REMEDY = "Copy the file again, or collect the profile again.";
    // The JDK copies each read through a native buffer of that size.
    private static final int SLICE = 1 << 18;

    byte[] bytes = new byte[0];
    int size;
    boolean bigEndian;
    private String name = "";

    private @Nullable FileChannel channel;
    // The part of the file that the buffer holds.
    private int first;
    private int last = Integer.MAX_VALUE;

    /** Returns a window on a file that is within the limit of size. */
    static Image window(String file, FileChannel channel) throws IOException {
        Image image = new Image();
        image.name = file;
        image.channel = channel;
        image.size = (int) Math.min(channel.size(), Limits.LLVM_BYTES);
        image.last = 0;
        return image;
    }

    boolean shows(int from, int to) {
        return from >= first && to <= last;
    }

    /** Moves the window, if it does not hold a part of the file. */
    void show(int from, int to) throws IOException {
        if (channel != null && !shows(from, to)) {
            first = from;
            last = Math.min(size, Math.max(to, from + SLICE));
            bytes = last - first > bytes.length ? new byte[last - first] : bytes;
            for (ByteBuffer into = ByteBuffer.wrap(bytes, 0, last - first); into.hasRemaining(); ) {
                if (channel.read(into, first + (long) into.position()) < 0) {
                    throw cutShort(from, "a part that it had when it was opened");
                }
            }
        }
    }

    /** Takes in a file, whose size is 0 if unknown. */
    void load(String file, InputStream in, long expected) throws IOException {
        name = file;
        size = 0;
        bigEndian = false;
        reserve(expected + 1);
        for (int read = 0; read >= 0; read = in.read(bytes, size, Math.min(SLICE, bytes.length - size))) {
            size += read;
            reserve(size + 1L);
        }
    }

    private void reserve(long length) {
        if (length > Limits.LLVM_BYTES + 1L) {
            throw new ProfileException(
                    name + ": the file is larger than the limit of 1 GiB",
                    "Make it smaller with llvm-profdata merge --sparse.");
        }
        if (length > bytes.length) {
            // The files of one program differ a little in size.
            long room = Math.max(length + length / 16 + SLICE, 2L * size);
            bytes = Arrays.copyOf(bytes, (int) Math.min(room, Limits.LLVM_BYTES + 1L));
        }
    }

    long u64(int at) {
        long value = (long) LONGS.get(bytes, at - first);
        return bigEndian ? Long.reverseBytes(value) : value;
    }

    void copy(int at, long[] to, int index, int count) {
        byte[] from = bytes;
        int offset = at - first;
        for (int i = 0; i < count; i++) {
            to[index + i] = (long) LONGS.get(from, offset + 8 * i);
        }
        for (int i = index; bigEndian && i < index + count; i++) {
            to[i] = Long.reverseBytes(to[i]);
        }
    }

    long u32(int at) {
        int value = (int) INTS.get(bytes, at - first);
        return Integer.toUnsignedLong(bigEndian ? Integer.reverseBytes(value) : value);
    }

    int u16(int at) {
        return bigEndian ? u8(at) << 8 | u8(at + 1) : u8(at + 1) << 8 | u8(at);
    }

    int u8(int at) {
        return bytes[at - first] & 0xff;
    }

    /** Returns the place after an unsigned number of items, which must lie in the file. */
    int skip(int at, long items, int width, String what) {
        if (items < 0 || items > size || at + items * width > size) {
            throw cutShort(at, what);
        }
        return at + (int) items * width;
    }

    /** Returns the place after an unsigned number of items, which must end by the given place. */
    int skip(int at, long items, int width, int end, String what) {
        if (items < 0 || items > size || at + items * width > end) {
            throw fault(at, "there is no room for " + what);
        }
        return at + (int) items * width;
    }

    /** Returns the place after some bytes and the padding that makes them a multiple of eight. */
    int skipPadded(int at, long length, String what) {
        return skip(skip(at, length, 1, what), -length & 7, 1, what);
    }

    /** Returns a cursor over a part of the file, for what is not of a fixed width. */
    ByteReader reader(String what, int from, int to) {
        return new ByteReader(name, bytes, REMEDY).part(what, from - first, to - from);
    }

    /** Decodes a name, from this file or from what was unpacked from the given place in it. */
    String name(byte[] source, int at, int length, int place) {
        if (length == 0 || length > Limits.TEXT_LENGTH) {
            throw fault(place, "a name is empty, or longer than the limit of 1 MiB");
        }
        String text = new String(source, at, length, StandardCharsets.UTF_8);
        if (text.indexOf('\uFFFD') >= 0) {
            throw new ProfileException(
                    where(place) + "a name is not UTF-8",
                    "Copy the file again or, if it is whole, give the source files names in UTF-8.");
        }
        return text;
    }

    /** Reads a list of build ids, each after its length. */
    void readBinaryIds(int from, int to, Extras extras) {
        for (int at = from; at < to; ) {
            int start = skip(at, 1, 8, to, "a binary id");
            int end = skip(start, u64(at), 1, to, "a binary id");
            if (end == start || end - start > Limits.TEXT_LENGTH) {
                throw fault(at, "a binary id is empty, or longer than the limit of 1 MiB");
            }
            extras.binaryId(Arrays.copyOfRange(bytes, start - first, end - first));
            at = end + ((start - end) & 7);
        }
    }

    ProfileException fault(int at, String cause) {
        return refusal(at, cause, REMEDY);
    }

    ProfileException refusal(int at, String cause, String remedy) {
        return new ProfileException(where(at) + cause, remedy);
    }

    private ProfileException cutShort(int at, String what) {
        return fault(Math.min(at, size), "the file is cut short or damaged: it ends inside " + what);
    }

    private String where(int at) {
        return name + ": byte " + at + ": ";
    }
}
