package dev.pgo.collector;

import dev.pgo.collector.internal.attach.Metaspace;
import dev.pgo.collector.internal.attach.Refusal;
import dev.pgo.collector.internal.attach.TargetJvm;
import dev.pgo.collector.internal.files.WindowFolder;
import dev.pgo.format.ProfileReader;
import dev.pgo.format.model.Profile;
import dev.pgo.format.support.ProfileException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of time for which a running JVM of this user is measured. The agent keeps the time limit, and ends the
 * window too if this object is closed or its process dies. The JVM then has its own code back. Not thread-safe.
 */
public final class AttachedWindow implements AutoCloseable {
    private static final long POLL_MILLIS = 20;

    /** How often to try for the lock. The agent holds it for a moment while it clears up after a pgo that was killed. */
    private static final int TURN_ATTEMPTS = 15;

    private final long pid;
    private final TargetJvm target;
    private final WindowFolder folder;
    private final List<FileChannel> locks = new ArrayList<>();
    private @Nullable Profile profile;

    private AttachedWindow(long pid, TargetJvm target, WindowFolder folder) {
        this.pid = pid;
        this.target = target;
        this.folder = folder;
    }

    /**
     * Attaches, and returns while the classes are being instrumented.
     *
     * @param options with no phases, dumps or periods; their output is not used
     * @param duration how long to count, or null for until {@link #stop}
     * @param agentJar the content of {@code pgo-agent.jar}
     * @throws ProfileException if the process is not a JVM that can be measured now
     */
    public static AttachedWindow open(long pid, AgentOptions options, @Nullable Duration duration, InputStream agentJar)
            throws InterruptedException {
        if (!options.phases().isEmpty() || options.dumpEvery() != null || options.period() != null) {
            throw new ProfileException(
                    "a window has no warm-up, phases or dumps", "Leave those options out, and take several windows.");
        }
        if (ModuleLayer.boot().findModule("jdk.attach").isEmpty()) {
            throw new ProfileException("this Java has no module jdk.attach", "Set JAVA_HOME to a full JDK.");
        }
        TargetJvm target = TargetJvm.of(pid);
        // A JVM keeps every agent path on its class path, so all its windows use the same one.
        Path jar =
                Path.of("pgo-" + System.getProperty("user.name").replaceAll("\\W", "_") + "-" + pid, "pgo-agent.jar");
        Path own = jar.resolveSibling("window-" + Long.toHexString(System.nanoTime()));
        try {
            Path outside = target.temporaryOutside();
            AttachedWindow window = new AttachedWindow(pid, target, new WindowFolder(outside.resolve(own)));
            window.takeTurn();
            try {
                Files.createDirectory(outside.resolve(own));
                window.lock(window.folder.owner());
                window.folder.writeRequest(options.settings(), duration);
                Files.copy(agentJar, outside.resolve(jar), StandardCopyOption.REPLACE_EXISTING);
                Path inside = target.temporaryInside();
                target.load(
                        inside.resolve(jar),
                        inside.resolve(own).toString(),
                        new Metaspace(options::chooses, !options.includes().isEmpty(), options.jdk()));
                window.throwIfFailed();
                return window;
            } catch (IOException | RuntimeException e) {
                window.close();
                throw e;
            }
        } catch (IOException e) {
            throw new ProfileException(
                    "process " + pid + ": cannot prepare the agent (" + e + ")",
                    "Its " + target.temporaryInside() + " must be writable.",
                    e);
        }
    }

    /** Returns whether the classes are instrumented and the counting has begun. */
    public boolean hasStarted() {
        return profile != null || folder.hasStarted();
    }

    /** Asks for the window to end now. */
    public void stop() throws IOException {
        folder.markStopped();
    }

    /**
     * Waits a while for the window to end and the code to be restored, and returns the profile if so.
     *
     * @throws ProfileException if the agent failed, or the JVM died without a profile
     */
    public Optional<Profile> await(Duration patience) throws IOException, InterruptedException {
        long begun = System.nanoTime();
        while (profile == null) {
            boolean wasAlive = target.isAlive();
            throwIfFailed();
            if (Files.exists(folder.profile())) {
                profile = new ProfileReader().read(folder.profile());
                Files.delete(folder.profile());
            } else if (!wasAlive) {
                throw new ProfileException(
                        "no profile: process " + pid + " was killed or halted during the window",
                        "A JVM that exits, or gets SIGTERM, leaves the counts so far.");
            } else if (Duration.ofNanos(System.nanoTime() - begun).compareTo(patience) >= 0) {
                break;
            } else {
                Thread.sleep(POLL_MILLIS);
            }
        }
        return Optional.ofNullable(profile);
    }

    /** Abandons the window if it is still open, and lets the next one begin. */
    @Override
    public void close() throws IOException {
        if (!locks.isEmpty()) {
            folder.deleteAll();
        }
        while (!locks.isEmpty()) {
            locks.remove(locks.size() - 1).close();
        }
    }

    private void throwIfFailed() throws IOException {
        String failure = folder.failure();
        if (failure != null) {
            String[] reasonAndTrace = failure.split("\\R", 2);
            throw new ProfileException(
                    "process " + pid + " cannot be measured: " + reasonAndTrace[0].replaceFirst("\\.$", ""),
                    "No profile was written.",
                    new Exception("in process " + pid + ": " + reasonAndTrace[reasonAndTrace.length - 1]));
        }
    }

    private void takeTurn() throws IOException, InterruptedException {
        for (int attempt = 0; attempt < TURN_ATTEMPTS; attempt++) {
            try {
                makePrivate(folder.turn().resolveSibling(""));
                if (lock(folder.turn())) {
                    return;
                }
            } catch (NoSuchFileException e) {
                // The last owner was deleting the folder.
            }
            Thread.sleep(POLL_MILLIS);
        }
        throw Refusal.BUSY.of(pid);
    }

    private boolean lock(Path file) throws IOException {
        FileChannel channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        try {
            if (channel.tryLock() != null && Files.exists(file)) {
                return locks.add(channel);
            }
        } catch (OverlappingFileLockException e) {
            // Another window of this process has it.
        }
        channel.close();
        return false;
    }

    /** The name is predictable and the JVM will run what lies there, so nobody else may have made or may enter it. */
    private static void makePrivate(Path shared) throws IOException {
        if (!shared.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            Files.createDirectories(shared);
            return;
        }
        Set<PosixFilePermission> ownerOnly = PosixFilePermissions.fromString("rwx------");
        try {
            Files.createDirectory(shared, PosixFilePermissions.asFileAttribute(ownerOnly));
        } catch (FileAlreadyExistsException e) {
            Path ours = Files.createTempFile(shared.getParent(), "pgo-", "");
            try {
                if (!Files.isDirectory(shared, LinkOption.NOFOLLOW_LINKS)
                        || !Files.getOwner(shared).equals(Files.getOwner(ours))
                        || !Files.getPosixFilePermissions(shared).equals(ownerOnly)) {
                    throw new ProfileException(shared + " is not a private folder of this user", "Delete it.");
                }
            } finally {
                Files.delete(ours);
            }
        }
    }
}
