package dev.pgo.format.internal.plumbing;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A hidden file that is being written, {@code .pgo-KEY.tmp}. Its writer holds a lock on {@code .pgo-KEY.lock}, which the
 * system lifts however the writer dies. So the next writer in the folder, even from another container, can tell what is
 * abandoned. The lock has a file of its own because closing any stream of a file drops the process's locks on it.
 */
final class PendingFile implements AutoCloseable {
    private static final String PREFIX = ".pgo-";
    private static final String LOCK = ".lock";
    private static final String CONTENT = ".tmp";

    /** The lock files of this process, which it must not open twice. Its monitor guards taking and clearing. */
    private static final Set<Path> HELD = new HashSet<>();

    final Path file;
    private final Path lock;
    private final FileChannel channel;

    private PendingFile(Path file, Path lock, FileChannel channel) {
        this.file = file;
        this.lock = lock;
        this.channel = channel;
    }

    /** Clears what dead writers left in a folder, and makes an empty file there. Returns null if the key is in use. */
    static @Nullable PendingFile take(Path folder, String key) throws IOException {
        Path real = folder.toRealPath();
        Path lock = real.resolve(PREFIX + key + LOCK);
        synchronized (HELD) {
            clear(real);
            FileChannel channel;
            try {
                channel = FileChannel.open(lock, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
            } catch (FileAlreadyExistsException e) {
                return null;
            }
            PendingFile pending = null;
            try {
                // Another process may have come between the making and the locking, and cleared the file away.
                if (isOurs(channel) && Files.exists(lock)) {
                    pending = new PendingFile(Files.createFile(real.resolve(PREFIX + key + CONTENT)), lock, channel);
                    HELD.add(lock);
                }
            } catch (FileAlreadyExistsException e) {
                Files.deleteIfExists(lock);
            } finally {
                if (pending == null) {
                    channel.close();
                }
            }
            return pending;
        }
    }

    /** Deletes the file, unless it has been renamed. */
    @Override
    public void close() throws IOException {
        synchronized (HELD) {
            HELD.remove(lock);
            try (channel) {
                Files.deleteIfExists(file);
                Files.deleteIfExists(lock);
            }
        }
    }

    /** Where the file system has no locks, nobody can clear the file either. */
    private static boolean isOurs(FileChannel channel) {
        try {
            return channel.tryLock() != null;
        } catch (IOException e) {
            return true;
        }
    }

    private static void clear(Path folder) {
        String[] names = folder.toFile().list();
        for (String name : names == null ? new String[0] : names) {
            if (name.startsWith(PREFIX) && name.endsWith(LOCK)) {
                Path lock = folder.resolve(name);
                if (!HELD.contains(lock) && Files.isRegularFile(lock)) {
                    clearIfFree(lock, folder.resolve(name.substring(0, name.lastIndexOf('.')) + CONTENT));
                }
            }
        }
    }

    private static void clearIfFree(Path lock, Path content) {
        try (FileChannel channel = FileChannel.open(lock, StandardOpenOption.WRITE)) {
            if (channel.tryLock() != null) {
                Files.deleteIfExists(content);
                Files.deleteIfExists(lock);
            }
        } catch (IOException | OverlappingFileLockException e) {
            // It is gone, in use, or another user's. None of that stops this write.
        }
    }
}
