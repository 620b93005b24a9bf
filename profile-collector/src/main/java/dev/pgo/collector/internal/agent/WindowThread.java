package dev.pgo.collector.internal.agent;

import dev.pgo.collector.AgentOptions;
import dev.pgo.collector.internal.counts.CountDifference;
import dev.pgo.collector.internal.files.WindowFolder;
import dev.pgo.format.ProfileWriter;
import dev.pgo.format.internal.name.JvmName;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Skipped;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Counts for a while in a running JVM, as the difference of two readings. It ends by itself when its time is up, when
 * {@code pgo} asks or has died, and when the JVM exits.
 */
final class WindowThread extends Thread {
    private static final long POLL_NANOS = 50_000_000;

    /** How long an exiting JVM waits for {@code pgo}, which can reach a private {@code /tmp} only through it. */
    private static final int HANDOVER_POLLS = 40;

    private static final long EXIT_MILLIS = 30_000;

    private final WindowFolder folder;
    private final AgentOptions options;
    private final boolean ownsSession;

    // The agent keeps a reference to its last window. These are cleared at the end, so that the counters can be freed.
    private @Nullable Session session;
    private @Nullable WindowThread previous;

    private volatile boolean exiting;
    private volatile boolean over;

    WindowThread(
            WindowFolder folder,
            AgentOptions options,
            Session session,
            boolean ownsSession,
            @Nullable WindowThread previous) {
        super("pgo-window");
        setDaemon(true);
        this.folder = folder;
        this.options = options;
        this.session = session;
        this.ownsSession = ownsSession;
        this.previous = previous;
        if (!ownsSession) {
            requireMeasured(session.options);
        }
    }

    boolean isWanted() {
        return !over && folder.isOwned();
    }

    void atExit() {
        exiting = true;
        LockSupport.unpark(this);
        long due = System.currentTimeMillis() + EXIT_MILLIS;
        while (isAlive() && System.currentTimeMillis() < due) {
            pause(POLL_NANOS / 10);
        }
    }

    @Override
    public void run() {
        try {
            while (previous != null && previous.isAlive()) {
                pause(POLL_NANOS);
            }
            previous = null;
            Profile profile = measure(Objects.requireNonNull(session));
            over = true;
            if (folder.isOwned()) {
                ProfileWriter.write(profile, folder.profile());
            }
            for (int i = 0; exiting && i < HANDOVER_POLLS && Files.exists(folder.profile()); i++) {
                pause(POLL_NANOS);
            }
        } catch (IOException | RuntimeException | Error e) {
            over = true;
            session = null;
            folder.fail(
                    e instanceof OutOfMemoryError
                            ? "it ran out of memory (" + e.getMessage() + "). Measure fewer classes with --include"
                            : "the agent had an internal error (" + e
                                    + "). Please report it, with the output under PGO_OPTS=-Dpgo.trace=true",
                    e);
        } finally {
            session = null;
            folder.deleteIfAbandoned();
        }
    }

    private Profile measure(Session counting) throws IOException {
        Duration limit = folder.readDuration();
        Profile profile;
        int kept = 0;
        try {
            if (ownsSession) {
                counting.start();
            }
            RunningFrames running = ownsSession ? counting.runningFrames() : null;
            Profile before = counting.snapshot();
            Instant from = Session.now();
            long begun = System.nanoTime();
            folder.markStarted();
            for (long left = 1; left > 0 && !exiting && !folder.isStopped() && folder.isOwned(); ) {
                left = limit == null ? POLL_NANOS : limit.toNanos() - (System.nanoTime() - begun);
                pause(Math.min(left, POLL_NANOS));
            }
            Instant to = Session.now();
            Duration length = Duration.ofNanos(System.nanoTime() - begun);
            if (ownsSession) {
                counting.noteUnseen();
            }
            profile = Session.stamped(CountDifference.of(counting.snapshot(), before), options, from, to);
            profile = running == null ? narrowed(profile, counting.options) : running.marked(profile);
            profile = Session.excerpt(profile, "window", limit != null && length.compareTo(limit) > 0 ? limit : length);
        } finally {
            if (ownsSession && !exiting) {
                kept = counting.stop();
            }
        }
        List<String> notes = new ArrayList<>(profile.header().notes());
        if (exiting) {
            notes.add("The JVM exited during the window.");
        }
        if (kept > 0) {
            notes.add("The JVM refused to restore " + kept + " of the classes. They keep probes that count nothing.");
        }
        return profile.withHeader(profile.header().toBuilder().notes(notes).build());
    }

    /** In a JVM that started with the agent, a window cannot measure more than the agent already does. */
    private void requireMeasured(AgentOptions started) {
        boolean sameThreads = true;
        for (String wanted : options.excludedThreads()) {
            sameThreads &= started.excludedThreads().contains(wanted);
        }
        String missing = options.memory() && !started.memory()
                ? "memory"
                : options.jdk() && !started.jdk() ? "jdk" : sameThreads ? null : "exclude-threads";
        if (missing != null) {
            throw new IllegalStateException(
                    "its agent was started without this " + missing + " option, and a window cannot add it");
        }
    }

    /** Returns the chosen classes of a whole run's profile, with the run's phases added up and its labels added. */
    private Profile narrowed(Profile profile, AgentOptions started) {
        List<MethodProfile> records = new ArrayList<>();
        for (MethodProfile method : profile.methods()) {
            if (options.chooses(JvmName.assume(method.name()).owner())) {
                records.add(new MethodProfile(method.counts()));
            }
        }
        List<Skipped> skipped = new ArrayList<>();
        for (Skipped code : profile.skipped()) {
            if (options.chooses(
                    code.name().contains("(") ? JvmName.assume(code.name()).owner() : code.name())) {
                skipped.add(code);
            }
        }
        Map<String, String> labels = new TreeMap<>(started.labels());
        labels.putAll(options.labels());
        return Profile.of(
                profile.header().toBuilder().phases(List.of()).labels(labels).build(), records, skipped);
    }

    private static void pause(long nanos) {
        LockSupport.parkNanos(nanos);
        // Some hosts interrupt every thread that they did not start.
        interrupted();
    }
}
