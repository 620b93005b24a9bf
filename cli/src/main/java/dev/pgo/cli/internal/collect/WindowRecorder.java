package dev.pgo.cli.internal.collect;

import dev.pgo.cli.internal.console.Messages;
import dev.pgo.cli.internal.console.Terminal;
import dev.pgo.collector.AgentOptions;
import dev.pgo.collector.AttachedWindow;
import dev.pgo.format.model.Profile;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Takes a window of a running JVM and shows the time left. One signal ends the window; a second gives it up. */
public final class WindowRecorder implements Source {
    private static final Duration TICK = Duration.ofMillis(50);
    private static final String WIPE = "\r\u001b[K";

    private final long pid;
    private final @Nullable Duration duration;
    private final AgentOptions options;
    private final Signals signals;
    private String shown = "";

    public WindowRecorder(long pid, @Nullable Duration duration, AgentOptions options, Signals signals) {
        this.pid = pid;
        this.duration = duration;
        this.options = options;
        this.signals = signals;
    }

    @Override
    public int record(Destination destination) throws IOException, InterruptedException {
        Optional<Profile> profile;
        try (InputStream agent = Recorder.agentJar();
                AttachedWindow window = AttachedWindow.open(pid, options, duration, agent)) {
            profile = await(window);
        } finally {
            show("");
        }
        if (profile.isEmpty()) {
            Messages.say("no profile: gave up waiting. The agent restores the code by itself.");
            return signals.status();
        }
        Recorder.report(profile.get(), destination.write(profile.get()), 1);
        return 0;
    }

    private Optional<Profile> await(AttachedWindow window) throws IOException, InterruptedException {
        Long started = null;
        Optional<Profile> profile = Optional.empty();
        while (profile.isEmpty() && signals.count() < 2) {
            if (signals.count() > 0) {
                window.stop();
            }
            if (started == null && window.hasStarted()) {
                started = System.nanoTime();
                show("");
                Messages.say("counting in process " + pid
                        + (duration == null ? " until Ctrl-C" : " for " + length(duration.toMillis())));
            }
            show(started == null ? "instrumenting" : progress((System.nanoTime() - started) / 1_000_000));
            profile = window.await(TICK);
        }
        return profile;
    }

    private String progress(long elapsed) {
        if (signals.count() > 0 || (duration != null && elapsed >= duration.toMillis())) {
            return "finishing";
        }
        return duration == null ? clock(elapsed + 1) + " so far" : clock(duration.toMillis() - elapsed) + " left";
    }

    private static String length(long millis) {
        return millis % 1000 == 0 ? clock(millis) : millis + "ms";
    }

    private static String clock(long millis) {
        long seconds = (millis + 999) / 1000;
        return (seconds < 60 ? "" : seconds / 60 + "m ") + seconds % 60 + "s";
    }

    private void show(String status) {
        if (Terminal.ERR.isInteractive() && !status.equals(shown)) {
            System.err.print(WIPE + status);
            System.err.flush();
            shown = status;
        }
    }
}
