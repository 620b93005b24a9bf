package dev.pgo.collector.internal.files;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.RandomAccessFile;
import java.nio.channels.FileLock;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The folder through which {@code pgo} and the agent talk during one window. {@code pgo} leaves the settings, locks
 * {@link #owner} for as long as it lives, and may ask for a stop. The agent marks the start, and leaves a profile or the
 * reason for a failure.
 *
 * <p>The folder above it belongs to the JVM. It holds the agent's jar, and a {@link #turn} that one {@code pgo} locks.
 */
public final class WindowFolder {
    private final Path folder;

    public WindowFolder(Path folder) {
        this.folder = folder;
    }

    public Path turn() {
        return folder.resolveSibling("turn");
    }

    public Path owner() {
        return folder.resolve("owner");
    }

    public Path profile() {
        return folder.resolve("window.prof");
    }

    /** Stores what to measure, and for how long; with no duration, until a stop. */
    public void writeRequest(List<String[]> settings, @Nullable Duration duration) throws IOException {
        new RunFolder(folder).writeSettings(settings);
        Files.writeString(folder.resolve("millis"), duration == null ? "" : Long.toString(duration.toMillis()));
    }

    public List<String[]> readSettings() throws IOException {
        return new RunFolder(folder).readSettings();
    }

    public @Nullable Duration readDuration() throws IOException {
        String millis = Files.readString(folder.resolve("millis"));
        return millis.isEmpty() ? null : Duration.ofMillis(Long.parseLong(millis));
    }

    public void markStarted() throws IOException {
        folder.resolve("started").toFile().createNewFile();
    }

    public boolean hasStarted() {
        return Files.exists(folder.resolve("started"));
    }

    public void markStopped() throws IOException {
        folder.resolve("stop").toFile().createNewFile();
    }

    public boolean isStopped() {
        return Files.exists(folder.resolve("stop"));
    }

    /**
     * Leaves a line with the reason for a failure, its stack trace, and a zero that shows the file to be whole. Where even
     * that fails, the host's log gets the reason.
     */
    public void fail(String reason, Throwable cause) {
        try (PrintWriter out = new PrintWriter(folder.resolve("failed").toFile(), StandardCharsets.UTF_8)) {
            out.println(reason);
            cause.printStackTrace(out);
            out.print('\0');
        } catch (IOException e) {
            if (isOwned()) {
                System.err.println("pgo: the window failed: " + reason);
            }
        }
    }

    /** Returns what {@link #fail} left, once it is whole. */
    public @Nullable String failure() throws IOException {
        Path file = folder.resolve("failed");
        String text = Files.exists(file) ? new String(Files.readAllBytes(file), StandardCharsets.UTF_8) : "";
        return text.endsWith("\0") ? text.trim() : null;
    }

    /** Returns whether the {@code pgo} that made this folder still waits. That process must not call this, since closing the file would drop its own lock. */
    public synchronized boolean isOwned() {
        try (RandomAccessFile file = new RandomAccessFile(owner().toFile(), "r");
                FileLock lock = file.getChannel().tryLock(0, Long.MAX_VALUE, true)) {
            return lock == null;
        } catch (IOException e) {
            // A host that is out of file descriptors has not lost its pgo.
            return Files.exists(owner());
        }
    }

    /** Clears up after a {@code pgo} that was killed, unless another has started since, which will then do so. */
    public void deleteIfAbandoned() {
        if (isOwned() || !Files.exists(owner())) {
            return;
        }
        try (RandomAccessFile file = new RandomAccessFile(turn().toFile(), "rw");
                FileLock lock = file.getChannel().tryLock()) {
            if (lock != null) {
                deleteAll();
            }
        } catch (IOException e) {
            // The next pgo has cleared up already.
        }
    }

    /** Deletes the JVM's whole folder. The caller holds the lock on {@link #turn}. */
    public void deleteAll() {
        RunFolder.delete(folder.resolveSibling("").toFile());
    }
}
