package dev.pgo.collector.internal.files;

import dev.pgo.format.support.ProfileException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One JVM's files of periods, in a folder that others may write to as well. They are named as in {@code
 * 2026-03-01T100000.000Z-period-Shop-2.prof}.
 *
 * <p>The number is the lowest that no running JVM of the same program has. A JVM holds it by locking the hidden file
 * {@code .period-Shop-2}, which the system unlocks however the JVM ends. So a restarted JVM takes over the files that
 * were left, and no JVM deletes those of a running one or of another program.
 */
public final class PeriodFiles {
    private static final int LONGEST_NAME = 60;

    private final Path folder;
    private final String program;
    private String series = "";
    private @Nullable FileChannel lock;

    /** Takes the main class or jar. A version in the name of a jar is left out, so that an upgrade is a restart. */
    public PeriodFiles(Path folder, String main) {
        this.folder = folder;
        String name = main.replaceFirst("([-_]v?\\d.*)?\\.jar$", "").replaceAll("[^\\w.]", "_");
        this.program = name.substring(Math.max(0, name.length() - LONGEST_NAME));
    }

    /** Returns the name for the period that began at a time. */
    public Path nameFor(Instant start) {
        try {
            if (lock == null || !Files.exists(folder.resolve("." + series))) {
                claimSeries();
            }
        } catch (IOException e) {
            throw ProfileException.cannotWrite(folder, e);
        }
        return folder.resolve(NewFile.stamp(start) + "-" + series + ".prof");
    }

    /** Deletes all but the newest of this JVM's files. */
    public void keepNewest(int keep) {
        String[] names = folder.toFile().list();
        if (names == null) {
            return;
        }
        Arrays.sort(names);
        Pattern own = Pattern.compile("[-\\dT.]+Z-" + Pattern.quote(series) + "(-\\d+)?\\.prof");
        for (int i = names.length - 1, kept = 0; i >= 0; i--) {
            if (own.matcher(names[i]).matches() && ++kept > keep) {
                try {
                    Files.deleteIfExists(folder.resolve(names[i]));
                } catch (IOException e) {
                    throw ProfileException.cannotWrite(folder.resolve(names[i]), e);
                }
            }
        }
    }

    private void claimSeries() throws IOException {
        if (lock != null) {
            lock.close();
            lock = null;
        }
        Files.createDirectories(folder);
        for (long number = 1; lock == null; number++) {
            series = "period-" + program + "-" + number;
            Path file = folder.resolve("." + series);
            // One that cannot be written is another user's.
            if (!Files.exists(file) || Files.isWritable(file)) {
                lock = tryLock(file);
            }
        }
    }

    /** Where the file system has no locks, only the JVM that made the file can be sure that it is alone. */
    private static @Nullable FileChannel tryLock(Path file) throws IOException {
        boolean isNew = file.toFile().createNewFile();
        FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE);
        boolean ours;
        try {
            ours = channel.tryLock() != null;
        } catch (IOException noLocks) {
            ours = isNew;
        }
        if (!ours) {
            channel.close();
        }
        return ours ? channel : null;
    }
}
