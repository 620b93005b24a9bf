package dev.pgo.format.support;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;

/**
 * Writes a file aside and renames it, so that the old content stays whole whatever happens. The file aside is hidden
 * (its name starts with a dot), so a folder of profiles never yields it as an input.
 */
public final class OutputFile {
    /** What goes into the file. */
    @FunctionalInterface
    public interface Content {
        /** Writes everything to a buffered stream, which it may close. */
        void writeTo(OutputStream out) throws IOException;
    }

    private OutputFile() {}

    /**
     * Replaces or makes a file, and any missing folders above it. A link is followed; a device or pipe is written in
     * place.
     *
     * @throws ProfileException if it cannot be written
     */
    public static void write(Path file, Content content) {
        try {
            if (isStream(file)) {
                fill(file, content);
                return;
            }
            Path target = resolve(file);
            Path aside = createAside(target);
            try {
                fill(aside, content);
                Files.move(aside, target, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(aside);
            }
        } catch (IOException e) {
            throw ProfileException.cannotWrite(file, e);
        }
    }

    /**
     * Finds out, before long work, whether {@link #write} can succeed. It makes missing folders but leaves the file
     * alone.
     *
     * @throws ProfileException if it cannot
     */
    public static void checkWritable(Path file) {
        try {
            if (!isStream(file)) {
                Files.delete(createAside(resolve(file)));
            }
        } catch (IOException e) {
            throw ProfileException.cannotWrite(file, e);
        }
    }

    private static boolean isStream(Path file) {
        return Files.exists(file) && !Files.isRegularFile(file) && !Files.isDirectory(file);
    }

    private static Path resolve(Path file) throws IOException {
        if (Files.isDirectory(file)) {
            throw new IOException("it is a folder");
        }
        return Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
    }

    private static void fill(Path file, Content content) throws IOException {
        try (OutputStream out =
                new BufferedOutputStream(Files.newOutputStream(file, StandardOpenOption.WRITE), 1 << 16)) {
            content.writeTo(out);
        }
    }

    // Not Files.createTempFile: that makes the result private to its owner, and seeds a SecureRandom in the host.
    private static Path createAside(Path target) throws IOException {
        Path folder = target.resolveSibling(".").normalize();
        if (!Files.isDirectory(folder)) {
            try {
                Files.createDirectories(folder);
            } catch (FileAlreadyExistsException e) {
                throw new IOException(e.getFile() + " is not a folder", e);
            }
        }
        return Files.createFile(target.resolveSibling(
                ".pgo-" + Long.toHexString(System.nanoTime()) + "-" + Integer.toHexString(target.hashCode()) + ".tmp"));
    }
}
