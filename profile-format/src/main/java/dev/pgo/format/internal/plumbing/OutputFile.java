package dev.pgo.format.internal.plumbing;

import dev.pgo.format.support.ProfileException;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import org.jspecify.annotations.Nullable;

/**
 * Writes a file aside and renames it, so that the old content stays whole whatever happens. The new file has the old
 * one's mode and, where the system allows, its owner, and it is on the disk before the rename. The file aside is hidden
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
        write(file, content, null);
    }

    /**
     * Writes as {@link #write(Path, Content)} does, and takes one more step once the content is on the disk. If that step
     * throws, the file stays as it was.
     */
    public static void write(Path file, Content content, @Nullable Runnable beforeRename) {
        try {
            if (isStream(file)) {
                try (OutputStream out = open(file)) {
                    content.writeTo(out);
                }
                run(beforeRename);
                return;
            }
            Path target = resolve(file);
            try (PendingFile pending = pending(target)) {
                fillInPlaceOf(target, pending.file, content);
                run(beforeRename);
                Files.move(pending.file, target, StandardCopyOption.ATOMIC_MOVE);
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
        try (PendingFile pending = PendingFile.take(folderOf(target), key)) {
            if (pending == null || Files.exists(target)) {
                return false;
            }
            fillInPlaceOf(target, pending.file, content);
            Files.move(pending.file, target, StandardCopyOption.ATOMIC_MOVE);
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
                pending(resolve(file)).close();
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

    private static OutputStream open(Path file) throws IOException {
        return new BufferedOutputStream(Files.newOutputStream(file, StandardOpenOption.WRITE), 1 << 16);
    }

    private static void run(@Nullable Runnable step) {
        if (step != null) {
            step.run();
        }
    }

    private static void fillInPlaceOf(Path target, Path file, Content content) throws IOException {
        // A channel refuses to work for a thread that is interrupted, as the last thread of the agent's host may be.
        boolean interrupted = Thread.interrupted();
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
            try (OutputStream out = open(file)) {
                // The mode comes first, so that a private file's new content is never open to others.
                copyModeAndOwner(target, file);
                content.writeTo(out);
            }
            channel.force(true);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** Gives a file or folder the mode and owner of the one that it will replace, if there is one. */
    public static void copyModeAndOwner(Path old, Path replacement) throws IOException {
        PosixFileAttributeView view =
                Files.exists(old) ? Files.getFileAttributeView(replacement, PosixFileAttributeView.class) : null;
        if (view != null) {
            PosixFileAttributes kept = Files.readAttributes(old, PosixFileAttributes.class);
            try {
                view.setPermissions(kept.permissions());
                view.setGroup(kept.group());
                view.setOwner(kept.owner());
            } catch (FileSystemException e) {
                // Only root may give a file away, and some file systems have no modes.
            }
        }
    }

    // Not Files.createTempFile: that makes the result private to its owner, and seeds a SecureRandom in the host.
    private static PendingFile pending(Path target) throws IOException {
        PendingFile pending = null;
        while (pending == null) {
            String key = Long.toHexString(System.nanoTime()) + "-" + Integer.toHexString(target.hashCode());
            pending = PendingFile.take(folderOf(target), key);
        }
        return pending;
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
