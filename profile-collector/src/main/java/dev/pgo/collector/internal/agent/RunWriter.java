package dev.pgo.collector.internal.agent;

import dev.pgo.collector.AgentOptions;
import dev.pgo.collector.internal.files.NewFile;
import dev.pgo.collector.internal.files.RunFolder;
import dev.pgo.format.ProfileWriter;
import dev.pgo.format.internal.plumbing.OutputFile;
import dev.pgo.format.model.Conditions;
import dev.pgo.format.model.Conditions.Ending;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.Profile;
import dev.pgo.format.support.ProfileException;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.AccessController;
import java.security.PrivilegedAction;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Writes the profile of this JVM's whole run: at exit, and from time to time if asked. */
final class RunWriter implements PrivilegedAction<Boolean> {
    /** Encoded beforehand, since a full heap has no room to make it. */
    private static final byte[] HEAP_FULL = ("pgo: no profile was written: the heap is full. Raise -Xmx, or use"
                    + " dump-every to keep the counts up to the last dump." + System.lineSeparator())
            .getBytes(StandardCharsets.UTF_8);

    private static final String OUT_OF_MEMORY = "out of memory";

    private final Session session;
    private final AgentOptions options;
    private final @Nullable RunFolder run;
    private final @Nullable Periods periods;
    private final Instant started = Session.now();

    // Read now, since the host may later replace the stream, or forbid reading properties.
    private final PrintStream errors = System.err;
    private final boolean isJdkTool = System.getProperty("jdk.module.main", "").startsWith("jdk.");

    private Path file;
    private boolean ownsFile;
    private boolean exiting;
    private @Nullable String lastFailure;

    /** Throws if the profile could not be written, so that nothing is measured in vain. */
    RunWriter(Session session, @Nullable RunFolder run) throws IOException {
        this.session = session;
        this.options = session.options;
        this.run = run;
        Duration period = options.period();
        periods =
                period == null || run != null ? null : new Periods(options, period, started, session.mainClassOrJar());
        if (run != null) {
            file = run.claimPart();
            ownsFile = true;
        } else {
            file = periods != null ? periods.nextFile() : ownFormat(NewFile.nameFor(options.output(), started));
            OutputFile.checkWritable(file);
        }
        HeapReserve.keep();
    }

    /** Any other ending would promise another format. */
    private Path ownFormat(Path wanted) {
        String name = String.valueOf(wanted.getFileName());
        if (NewFile.endsInProf(name) || name.indexOf('.') <= 0) {
            return wanted.toAbsolutePath();
        }
        errors.println("pgo: the agent writes only .prof files, so this JVM's profile is " + wanted + ".prof");
        return wanted.resolveSibling(name + ".prof").toAbsolutePath();
    }

    void startTimers() {
        Duration every = options.dumpEvery();
        if (every != null) {
            new Timer("pgo-dump", every) {
                @Override
                boolean tick() {
                    return dump();
                }
            }.start();
        }
        Periods dated = periods;
        if (dated != null) {
            new Timer("pgo-period", Duration.ZERO) {
                @Override
                Duration delay() {
                    return dated.untilBoundary();
                }

                @Override
                boolean tick() {
                    return dump();
                }
            }.start();
        }
    }

    synchronized void atExit() {
        exiting = true;
        lastFailure = null;
        write();
    }

    /** Writes the counts so far, and returns whether a later call would too. */
    private synchronized boolean dump() {
        if (!exiting) {
            write();
        }
        return !exiting;
    }

    /** Prints a line for a failure, unless the dump before this one failed in the same way. */
    @SuppressWarnings("removal") // Under a security manager, the thread that exits may have no right to write.
    private void write() {
        try {
            AccessController.doPrivileged(this);
            lastFailure = null;
        } catch (OutOfMemoryError e) {
            if (!OUT_OF_MEMORY.equals(lastFailure)) {
                errors.write(HEAP_FULL, 0, HEAP_FULL.length);
            }
            lastFailure = OUT_OF_MEMORY;
        } catch (RuntimeException | Error e) {
            String failure = e instanceof ProfileException ? String.valueOf(e.getMessage()) : e.toString();
            if (!failure.equals(lastFailure)) {
                errors.println("pgo: no profile was written: " + failure);
                Trace.print(e);
            }
            lastFailure = failure;
        }
    }

    @Override
    public Boolean run() {
        // A daemon can outlive the collect command that started it, and then nobody is waiting for its part.
        if (run != null && !run.exists()) {
            return false;
        }
        Profile soFar = session.snapshot();
        if (isJdkTool && !ownsFile && soFar.methods().isEmpty()) {
            return false;
        }
        if (periods != null) {
            periods.write(soFar);
            return true;
        }
        Profile profile = withEnding(Session.stamped(soFar, options, started, Session.now()));
        if (ownsFile) {
            ProfileWriter.write(profile, file);
        } else {
            Path wanted = file;
            file = NewFile.write(profile, wanted);
            ownsFile = true;
            if (!file.equals(wanted) && !NewFile.isFolder(options.output())) {
                errors.println("pgo: " + wanted + " exists, so this JVM's profile is " + file);
            }
        }
        return true;
    }

    private Profile withEnding(Profile profile) {
        Integer status = exiting ? ExitStatus.find(session.measurement) : Integer.valueOf(0);
        if (status == null) {
            return profile;
        }
        Ending ending = new Ending(exiting ? Ending.Kind.EXITED : Ending.Kind.UNFINISHED, status);
        Header header = profile.header();
        return profile.withHeader(header.toBuilder()
                .facts(Conditions.withEnding(header.facts(), ending))
                .build());
    }
}
