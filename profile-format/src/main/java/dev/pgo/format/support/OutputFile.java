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
 * (its name starts with a dot), so a folder of profiles never yields it as an input. What a killed writer leaves is
 * cleared by the next write in that folder.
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
            try (Aside aside = aside(target)) {
                fill(aside.file, content);
                Files.move(aside.file, target, StandardCopyOption.ATOMIC_MOVE);
            }
        } catch (IOException e) {
            throw ProfileException.cannotWrite(file, e);
        }
    }

    /**
     * Makes a file, unless it exists or another process is making it in this way. Returns whether it did.
     *
     * @throws ProfileException if it cannot be written
     */
    public static boolean writeNew(Path file, Content content) {
        Path target = file.toAbsolutePath();
        String key = "new-"
                + Integer.toHexString(String.valueOf(target.getFileName()).hashCode());
        try (Aside aside = Aside.take(folderOf(target), key)) {
            if (aside == null || Files.exists(target)) {
                return false;
            }
            fill(aside.file, content);
            Files.move(aside.file, target, StandardCopyOption.ATOMIC_MOVE);
            return true;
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
                aside(resolve(file)).close();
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
    private static Aside aside(Path target) throws IOException {
        Aside aside = null;
        while (aside == null) {
            String key = Long.toHexString(System.nanoTime()) + "-" + Integer.toHexString(target.hashCode());
            aside = Aside.take(folderOf(target), key);
        }
        return aside;
    }

    private static Path folderOf(Path target) throws IOException {
        Path folder = target.resolveSibling("");
        if (!Files.isDirectory(folder)) {
            try {
                Files.createDirectories(folder);
            } catch (FileAlreadyExistsException e) {
                throw new IOException(e.getFile() + " is not a folder", e);
            }
        }
        return folder;
    }
}
