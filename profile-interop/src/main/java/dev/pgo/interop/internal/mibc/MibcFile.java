package dev.pgo.interop.internal.mibc;

import dev.pgo.format.model.Profile;
import dev.pgo.format.support.ProfileException;
import dev.pgo.interop.internal.bytes.Limits;
import dev.pgo.interop.internal.bytes.Text;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** Gets the assembly out of a {@code .mibc}, within the limits on its size. */
final class MibcFile {
    private MibcFile() {}

    static Profile readBare(String name, Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file)) {
            checkSize(name, channel.size());
            return MibcReader.read(name, channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size()));
        }
    }

    static Profile readZipped(String zipName, Path file) throws IOException {
        // Any bytes are a name in this character set, and the name is only shown.
        try (ZipFile zip = new ZipFile(file.toFile(), StandardCharsets.ISO_8859_1)) {
            ZipEntry entry = assemblyIn(zip, zipName);
            String name = zipName + ": entry " + Text.quote(entry.getName());
            checkSize(name, entry.getSize());
            if (entry.getSize() > Limits.UNPACK_ALLOWANCE + Limits.UNPACK_RATIO * Files.size(file)) {
                throw tooLarge(name, entry.getSize(), "4 MiB plus 100 times its packed size");
            }
            return MibcReader.read(name, ByteBuffer.wrap(unpack(zip, entry)));
        } catch (ZipException | EOFException | IllegalArgumentException e) {
            throw new ProfileException(
                    zipName + ": the zip of " + Files.size(file) + " bytes is cut short or damaged: "
                            + (e.getMessage() == null ? "it ends early" : e.getMessage()),
                    MibcReader.REMEDY,
                    e);
        }
    }

    /** The entry is named after the file, which may have been renamed since. */
    private static ZipEntry assemblyIn(ZipFile zip, String file) {
        List<? extends ZipEntry> found = zip.stream()
                .filter(entry -> zip.size() == 1
                        || entry.getName().toLowerCase(Locale.ROOT).endsWith(".dll"))
                .limit(2)
                .toList();
        if (found.size() != 1) {
            throw new ProfileException(
                    file + ": this zip is not a .mibc profile: it holds " + (found.isEmpty() ? "no" : "more than one")
                            + " .dll",
                    "If it holds profiles, unpack it and give the folder.");
        }
        return found.get(0);
    }

    /** Unpacks no more than the size declared, and takes memory only as bytes arrive. */
    private static byte[] unpack(ZipFile zip, ZipEntry entry) throws IOException {
        try (CheckedInputStream in = new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
            byte[] bytes = in.readNBytes((int) entry.getSize());
            if (bytes.length != entry.getSize() || in.read() >= 0) {
                throw new ZipException("entry " + Text.quote(entry.getName()) + " is not of the size that it declares");
            }
            if (in.getChecksum().getValue() != entry.getCrc()) {
                throw new ZipException("entry " + Text.quote(entry.getName()) + " has a wrong checksum");
            }
            return bytes;
        }
    }

    private static void checkSize(String name, long size) {
        if (size < 0 || size > Limits.FILE_BYTES) {
            throw tooLarge(name, size, "256 MiB");
        }
    }

    private static ProfileException tooLarge(String name, long size, String limit) {
        return new ProfileException(
                name + ": its size, " + Long.toUnsignedString(size) + " bytes, is past the limit of " + limit,
                "Check that it is a .mibc profile.");
    }
}
