package dev.pgo.cli.internal.bisect;

import dev.pgo.cli.internal.console.CallerEnvironment;
import dev.pgo.format.support.ProfileException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs the command of each step, and sees that neither its processes nor its files outlast {@code pgo}. */
final class Step {
    private static final int POLL_MILLIS = 100;
    private static final int TAIL_BYTES = 1 << 16;

    /** A folder for the files of the steps. */
    final Path folder;

    // A process whose parent has died is nobody's descendant, so they are noted while they can be seen.
    private final Set<ProcessHandle> started = new LinkedHashSet<>();
    private boolean running;
    private boolean ending;

    Step() {
        try {
            folder = Files.createTempDirectory("pgo-bisect").toAbsolutePath();
        } catch (IOException e) {
            throw ProfileException.cannotWrite(Path.of(System.getProperty("java.io.tmpdir")), e);
        }
        Runtime.getRuntime().addShutdownHook(new Thread(this::end));
    }

    /** Returns the command's exit status, or none if it ran out of time. */
    OptionalInt run(List<String> command, @Nullable Duration limit) {
        long start = System.nanoTime();
        Process process = start(command);
        try {
            while (!process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
                note();
                if (limit != null && Duration.ofNanos(System.nanoTime() - start).compareTo(limit) > 0) {
                    kill();
                    return OptionalInt.empty();
                }
            }
            if (process.exitValue() != 0) {
                // Ctrl-C reaches the command first. The failure that it causes is no result.
                Thread.sleep(POLL_MILLIS / 2);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
        setRunning(false);
        return OptionalInt.of(process.exitValue());
    }

    /** Returns the end of what the last command wrote to standard output. */
    String output() {
        return tail("out");
    }

    /** Returns the end of what it wrote to standard error. */
    String errors() {
        return tail("err");
    }

    private synchronized Process start(List<String> command) {
        setRunning(true);
        ProcessBuilder builder = new ProcessBuilder(command)
                .redirectOutput(folder.resolve("out").toFile())
                .redirectError(folder.resolve("err").toFile());
        CallerEnvironment.restore(builder.environment());
        try {
            Process process = builder.start();
            process.getOutputStream().close();
            // What an earlier step left running, such as a build's daemon, was meant to stay.
            started.clear();
            started.add(process.toHandle());
            return process;
        } catch (IOException e) {
            throw new ProfileException(
                    command.get(0) + ": cannot run it", "Check its path, and that it is executable.", e);
        }
    }

    private synchronized void note() {
        ProcessHandle.current().descendants().forEach(started::add);
    }

    private synchronized void kill() {
        note();
        started.forEach(ProcessHandle::destroyForcibly);
    }

    /** Never returns once the JVM is ending, so that nothing is started or recorded then. */
    private synchronized void setRunning(boolean now) {
        while (ending) {
            LockSupport.park();
        }
        running = now;
    }

    private synchronized void end() {
        ending = true;
        if (running) {
            kill();
        }
        try (Stream<Path> files = Files.walk(folder)) {
            files.sorted(Comparator.reverseOrder())
                    .forEach(file -> file.toFile().delete());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private String tail(String name) {
        try (RandomAccessFile file = new RandomAccessFile(folder.resolve(name).toFile(), "rw")) {
            byte[] bytes = new byte[(int) Math.min(TAIL_BYTES, file.length())];
            file.seek(file.length() - bytes.length);
            file.readFully(bytes);
            return new String(bytes, StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
