package dev.pgo.collector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.collector.programs.Resident;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** A running {@link Resident}, and windows of it. */
final class Live implements AutoCloseable {
    final Process process;
    private final Path errors;

    interface Traffic {
        void send() throws Exception;
    }

    /** Starts it; with null options it has no agent. */
    Live(Host host, String options) throws IOException {
        errors = host.profile().resolveSibling("live.err");
        process = host.builder(options, Resident.class)
                .redirectError(errors.toFile())
                .start();
        ask("squares", 0);
    }

    long ask(String request, int n) throws IOException {
        process.outputWriter().write(request + " " + n + "\n");
        process.outputWriter().flush();
        String answer = process.inputReader().readLine();
        assertThat(answer).as("the answer to %s; stderr: %s", request, errors()).matches("\\d+");
        return Long.parseLong(answer);
    }

    String errors() throws IOException {
        return Files.readString(errors);
    }

    /** Takes a window that holds exactly the given traffic. */
    Run window(String options, Traffic traffic) throws Exception {
        return window(process.pid(), options, traffic);
    }

    static Run window(long pid, String options, Traffic traffic) throws Exception {
        try (AttachedWindow window = started(pid, options, null)) {
            traffic.send();
            window.stop();
            return result(window);
        }
    }

    AttachedWindow started(String options, Duration duration) throws Exception {
        return started(process.pid(), options, duration);
    }

    static AttachedWindow started(long pid, String options, Duration duration) throws Exception {
        AttachedWindow window = open(pid, options, duration);
        while (!window.hasStarted()) {
            window.await(Duration.ofMillis(1));
        }
        return window;
    }

    static AttachedWindow open(long pid, String options, Duration duration) throws Exception {
        try (InputStream jar = Files.newInputStream(Host.AGENT)) {
            return AttachedWindow.open(pid, AgentOptions.parse(options), duration, jar);
        }
    }

    static Run result(AttachedWindow window) throws Exception {
        return new Run(0, "", "", window.await(Duration.ofMinutes(3)).orElseThrow());
    }

    /** Lets it exit, and returns its status. */
    int exit() throws Exception {
        process.getOutputStream().close();
        return process.waitFor();
    }

    /** SIGTERM lets the JVM delete its attach socket. */
    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }
}
