package dev.pgo.collector.internal.agent;

import dev.pgo.collector.AgentOptions;
import dev.pgo.collector.internal.counts.Measurement;
import dev.pgo.collector.internal.files.NewFile;
import dev.pgo.collector.internal.files.RunFolder;
import dev.pgo.format.ProfileWriter;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain;
import dev.pgo.format.support.OutputFile;
import dev.pgo.format.support.ProfileException;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.security.AccessController;
import java.security.PrivilegedAction;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes this JVM's profile: as a shutdown hook, and from time to time if asked. Each write replaces the last. */
final class Publisher implements Runnable {
    private final AgentOptions options;
    private final @Nullable RunFolder run;
    private final Measurement measurement;
    private final ClassFilter filter;
    private final Instant started = Instant.ofEpochMilli(System.currentTimeMillis());

    // Taken now: the host may replace the stream, or forbid reading properties.
    private final PrintStream errors = System.err;
    private final String command = System.getProperty("sun.java.command", "");
    private final boolean isJdkTool = System.getProperty("jdk.module.main", "").startsWith("jdk.");

    private Path file;
    private boolean ownsFile;
    private boolean exiting;
    private boolean complained;

    /** Throws if the profile could not be written, so that nothing is measured in vain. */
    Publisher(AgentOptions options, @Nullable RunFolder run, Measurement measurement, ClassFilter filter)
            throws IOException {
        this.options = options;
        this.run = run;
        this.measurement = measurement;
        this.filter = filter;
        if (run != null) {
            file = run.claimPart();
            ownsFile = true;
        } else {
            file = NewFile.nameFor(options.output(), started).toAbsolutePath();
            OutputFile.checkWritable(file);
        }
    }

    /** Writes the counts so far, and returns whether a later call would too. */
    synchronized boolean dump() {
        if (!exiting) {
            write();
        }
        return !exiting;
    }

    @Override
    public synchronized void run() {
        exiting = true;
        write();
    }

    @SuppressWarnings("removal") // Under a security manager, the thread that exits may have no right to write.
    private void write() {
        try {
            AccessController.doPrivileged(new PrivilegedAction<Path>() {
                @Override
                public Path run() {
                    publish();
                    return file;
                }
            });
        } catch (RuntimeException | Error e) {
            if (!complained) {
                complained = true;
                errors.println("pgo: no profile was written: " + (e instanceof ProfileException ? e.getMessage() : e));
            }
        }
    }

    private void publish() {
        // A daemon can outlive the collect command that started it, and then nobody is waiting for its part.
        if (run != null && !run.exists()) {
            return;
        }
        filter.noteUnreachable();
        Profile profile = measurement.snapshot(header());
        if (ownsFile) {
            ProfileWriter.write(profile, file);
        } else if (!(isJdkTool && profile.methods().isEmpty())) {
            Path wanted = file;
            file = NewFile.write(profile, wanted);
            ownsFile = true;
            if (!file.equals(wanted) && !NewFile.isFolder(options.output())) {
                errors.println("pgo: " + wanted + " exists, so this JVM's profile is " + file);
            }
        }
    }

    private Header.Builder header() {
        Instant fixed = options.time();
        Instant now = Instant.ofEpochMilli(Math.max(started.toEpochMilli(), System.currentTimeMillis()));
        return Header.builder(Toolchain.JVM)
                .producer(ProfileWriter.PRODUCER)
                .time(fixed == null ? started : fixed, fixed == null ? now : fixed)
                .command(List.of(("java " + command).split(" ")))
                .labels(options.labels())
                .jdk(options.jdk());
    }
}
