package dev.pgo.interop.internal.gcc;

import dev.pgo.format.support.ProfileException;
import dev.pgo.interop.internal.bytes.ByteReader;
import dev.pgo.interop.internal.bytes.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * What {@code .gcda} and {@code .gcno} files share: a header, and then records that each have a tag and a length.
 *
 * @param stamp differs each time that the object is compiled
 * @param in stands after the header
 */
record GcovFile(Version version, int stamp, ByteReader in) {
    static final int FUNCTION = 0x01000000;

    /** The two kinds of file. */
    enum Kind {
        COUNTS("gcda", "Run the instrumented program again, or leave this run out."),
        NOTES("gcno", "Build again with -ftest-coverage.");

        final String magic;
        final int magicWord;
        final String remedy;

        Kind(String magic, String remedy) {
            this.magic = magic;
            this.magicWord =
                    ByteBuffer.wrap(magic.getBytes(StandardCharsets.US_ASCII)).getInt();
            this.remedy = remedy;
        }
    }

    static GcovFile open(Path file, Kind kind) {
        try {
            if (Files.exists(file) && !Files.isRegularFile(file)) {
                throw new IOException("it is no plain file");
            }
            try (InputStream in = Files.newInputStream(file)) {
                return open(file.toString(), in, kind);
            }
        } catch (IOException e) {
            throw ProfileException.cannotRead(file, e);
        }
    }

    static GcovFile open(String name, InputStream stream, Kind kind) throws IOException {
        ByteBuffer bytes = ByteBuffer.wrap(stream.readNBytes(Limits.FILE_BYTES + 1));
        if (bytes.limit() > Limits.FILE_BYTES) {
            throw new ProfileException(
                    name + ": it is larger than the limit of " + (Limits.FILE_BYTES >> 20) + " MiB",
                    "Split its source file.");
        }
        if (bytes.limit() == 0) {
            throw new ProfileException(name + ": the file is empty", kind.remedy);
        }
        ByteReader in = new ByteReader(name, bytes, kind.remedy);
        int magic = in.i32();
        boolean bigEndian = magic == kind.magicWord;
        if (!bigEndian && Integer.reverseBytes(magic) != kind.magicWord) {
            throw new ProfileException(name + ": it does not start as a ." + kind.magic + " file does", kind.remedy);
        }
        bytes.order(bigEndian ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
        Version version = Version.of(in.i32(), bigEndian);
        if (version == null) {
            throw new ProfileException(
                    name + ": it is not from GCC " + Version.OLDEST + " to " + Version.NEWEST,
                    "Build with one of those versions.");
        }
        int stamp = in.i32();
        return new GcovFile(version, stamp, in.skip(version.hasChecksum() ? Integer.BYTES : 0));
    }

    /** Takes the body of a record whose length has just been read. */
    ByteReader body(long length) {
        return in.take("a record", length * version.lengthUnit());
    }
}
