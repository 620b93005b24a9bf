package dev.pgo.interop.internal.folder;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.pgo.format.internal.plumbing.OutputFile;
import dev.pgo.format.support.ProfileException;
import dev.pgo.interop.internal.format.FolderFormat;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Replaces the profile in a folder, whole or not at all.
 *
 * <p>The new folder is made beside the old one. It gets a hard link to each file that stays: those that are no part of
 * the profile, and those whose bytes are the same, which so keep their times. Two renames then swap the folders. If the
 * writer dies between them, the next one moves the old folder back.
 */
public final class OutputFolder {
    /** Is in the name of everything that a writer keeps beside the folder. */
    static final String ASIDE = ".pgo-aside-";

    private final Path named;
    private final FolderFormat format;
    private final Path folder;
    private final Path next;
    private final Path previous;
    private final Path lock;

    private interface Step {
        void run() throws IOException;
    }

    /** Refuses a folder that has the working folder in it. */
    public OutputFolder(Path named, FolderFormat format) {
        this.named = named;
        this.format = format;
        try {
            folder = Files.exists(named)
                    ? named.toRealPath()
                    : named.toAbsolutePath().normalize();
            if (Path.of("").toRealPath().startsWith(folder)) {
                throw new ProfileException(
                        named + ": the working folder is in it, so it cannot be replaced",
                        "Give the profile a folder of its own.");
            }
        } catch (IOException e) {
            throw ProfileException.cannotWrite(named, e);
        }
        String stem = "." + folder.getFileName() + ASIDE;
        next = folder.resolveSibling(stem + "new");
        previous = folder.resolveSibling(stem + "old");
        lock = folder.resolveSibling(stem + "lock");
    }

    /**
     * Finds out, before long work, whether the folder can be replaced, and clears up after a writer that died.
     *
     * @throws ProfileException if it cannot
     */
    public void checkWritable() {
        OutputFile.checkWritable(lock);
        whileLocked(() -> {});
    }

    /**
     * Makes these the profile's files.
     *
     * @throws ProfileException if that fails or would delete a file that we did not write. Nothing has then changed
     */
    public void replace(Map<String, byte[]> files) {
        whileLocked(() -> {
            List<Path> present = below(folder);
            Set<String> unchanged = new HashSet<>();
            boolean removes = false;
            for (Path file : present) {
                String path = Members.pathIn(folder, file);
                byte[] bytes = files.get(path);
                if (bytes != null && holds(file, bytes)) {
                    unchanged.add(path);
                } else if (bytes == null && Members.isMember(file, format)) {
                    requireOurs(file, path);
                    removes = true;
                }
            }
            if (removes || unchanged.size() < files.size() || present.isEmpty()) {
                fillNext(files, unchanged, present);
                swap();
            }
        });
    }

    /** Makes copies of these the profile's files, as {@link #replace} does. */
    public void copy(Map<String, Path> sources) {
        Map<String, byte[]> files = new TreeMap<>();
        sources.forEach((path, source) -> {
            try {
                files.put(path, Files.readAllBytes(source));
            } catch (IOException e) {
                throw ProfileException.cannotRead(source, e);
            }
        });
        replace(files);
    }

    private void requireOurs(Path file, String path) {
        if (!format.wrote(file)) {
            throw new ProfileException(
                    named + ": it holds " + path + ", which pgo did not write and the new profile does not replace",
                    "Give the profile a folder of its own, or delete that file.");
        }
    }

    private static boolean holds(Path file, byte[] bytes) throws IOException {
        return Files.isRegularFile(file)
                && Files.size(file) == bytes.length
                && Arrays.equals(Files.readAllBytes(file), bytes);
    }

    private void fillNext(Map<String, byte[]> files, Set<String> unchanged, List<Path> present) throws IOException {
        Files.createDirectory(next);
        for (Map.Entry<String, byte[]> file : files.entrySet()) {
            if (!unchanged.contains(file.getKey())) {
                Path made = withFolders(next.resolve(file.getKey()));
                Files.write(made, file.getValue(), CREATE_NEW, SYNC);
                OutputFile.copyModeAndOwner(folder.resolve(file.getKey()), made);
            }
        }
        for (Path file : present) {
            Path kept = next.resolve(folder.relativize(file));
            if (!Files.isDirectory(file, NOFOLLOW_LINKS)) {
                if (!Members.isMember(file, format) || unchanged.contains(Members.pathIn(folder, file))) {
                    link(file, withFolders(kept));
                }
            } else if (Files.exists(kept) || below(file).size() == 1) {
                OutputFile.copyModeAndOwner(file, Files.createDirectories(kept));
            }
        }
    }

    private static void link(Path file, Path link) throws IOException {
        try {
            Files.createLink(link, file);
        } catch (IOException | UnsupportedOperationException e) {
            // Some file systems have no links, and Linux allows none to another user's file.
            Files.copy(file, link, COPY_ATTRIBUTES, NOFOLLOW_LINKS);
        }
    }

    private void swap() throws IOException {
        if (Files.exists(folder)) {
            Files.move(folder, previous, ATOMIC_MOVE);
        }
        Files.move(next, folder, ATOMIC_MOVE);
    }

    /** Runs a step while no other process writes this folder, and clears the folders beside it before and after. */
    private void whileLocked(Step step) {
        synchronized (OutputFolder.class) {
            try (FileChannel channel = FileChannel.open(lock, CREATE, WRITE)) {
                if (channel.tryLock() == null) {
                    throw new ProfileException(named + ": another pgo is writing it", "Run one merge at a time.");
                }
                try {
                    clearAside();
                    step.run();
                } finally {
                    clearAside();
                    Files.deleteIfExists(lock);
                }
            } catch (IOException e) {
                throw ProfileException.cannotWrite(named, e);
            }
        }
    }

    private void clearAside() throws IOException {
        if (Files.exists(previous) && !Files.exists(folder)) {
            Files.move(previous, folder, ATOMIC_MOVE);
        }
        for (Path file : below(next)) {
            Files.delete(file);
        }
        for (Path file : below(previous)) {
            Path kept = folder.resolve(previous.relativize(file));
            if (Files.isDirectory(file, NOFOLLOW_LINKS)
                    || Members.isMember(file, format)
                    || Files.exists(kept, NOFOLLOW_LINKS)) {
                Files.delete(file);
            } else {
                // Someone made it while the new folder was being filled.
                Files.move(file, withFolders(kept));
            }
        }
    }

    /** Lists a folder and all that is in it, each folder after its content. A missing one gives nothing. */
    private static List<Path> below(Path root) throws IOException {
        try (Stream<Path> walk = Files.exists(root) ? Files.walk(root) : Stream.empty()) {
            return walk.sorted(Comparator.reverseOrder()).toList();
        } catch (UncheckedIOException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    private static Path withFolders(Path file) throws IOException {
        Files.createDirectories(file.resolveSibling(""));
        return file;
    }
}
