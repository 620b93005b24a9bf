package dev.pgo.cli.internal.collect;

import dev.pgo.cli.internal.console.CallerEnvironment;
import dev.pgo.cli.internal.console.Messages;
import dev.pgo.collector.AgentOptions;
import dev.pgo.collector.CollectedRun;
import dev.pgo.diff.internal.tests.MeasuredTest;
import dev.pgo.format.internal.tests.TestRun;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.Profile;
import dev.pgo.format.support.ProfileException;
import dev.pgo.report.internal.words.Numbers;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;

/** Runs a command to its end, and writes its profile. */
public final class Recorder implements Source {
    private static final int NO_PROFILE = 2;
    private static final long POLL_MILLIS = 50;

    /** How long JVMs get to finish their parts after the command has ended, and after a signal has ended it. */
    private static final long GRACE_MILLIS = 1000;

    private static final long SIGNAL_GRACE_MILLIS = 30_000;

    private final List<String> command;
    private final AgentOptions options;
    private final Signals signals;
    private boolean sawFailedTest;

    public Recorder(List<String> command, AgentOptions options, Signals signals) {
        this.command = command;
        this.options = options;
        this.signals = signals;
    }

    /** Returns the command's exit status, or 2 if it succeeded but left no profile. */
    @Override
    public int record(Destination destination) throws IOException, InterruptedException {
        sawFailedTest = false;
        CollectedRun run = start();
        signals.forwardTo(run.process());
        int status = await(run, destination);
        List<Path> parts = run.parts();
        try {
            Profile profile = run.profile();
            Path file = destination.write(profile);
            report(profile, file, parts.size());
            if (options.tests()) {
                reportTests(MeasuredTest.mostWorkFirst(file.toString(), profile.header()));
            }
        } catch (ProfileException e) {
            if (parts.isEmpty()) {
                Messages.say(String.valueOf(e.getMessage()));
                run.close();
            } else {
                Messages.say(e.getMessage() + " What the run measured is kept in "
                        + parts.get(0).getParent() + ".");
            }
            return status == 0 ? NO_PROFILE : status;
        }
        run.close();
        return status;
    }

    @Override
    public boolean sawFailedTest() {
        return sawFailedTest;
    }

    private void reportTests(List<MeasuredTest> tests) {
        long failed = tests.stream()
                .filter(test -> test.outcome() == TestRun.Outcome.FAILED)
                .count();
        sawFailedTest = failed > 0;
        if (tests.isEmpty()) {
            Messages.warn("no test or benchmark ran, so no gate can use this profile.");
        } else {
            Messages.say("it holds the work of " + Numbers.plural(tests.size(), "test")
                    + (failed == 0 ? "." : ", of which " + failed + " failed."));
        }
    }

    private CollectedRun start() throws IOException {
        ProcessBuilder builder = new ProcessBuilder(command).inheritIO();
        CallerEnvironment.restore(builder.environment());
        try (InputStream agent = agentJar()) {
            return CollectedRun.start(builder, options, agent);
        }
    }

    static InputStream agentJar() {
        return Objects.requireNonNull(Recorder.class.getResourceAsStream("/dev/pgo/cli/pgo-agent.jar"));
    }

    private int await(CollectedRun run, Destination destination) throws InterruptedException {
        long published = 0;
        while (options.dumpEvery() != null && !run.process().waitFor(4 * POLL_MILLIS, TimeUnit.MILLISECONDS)) {
            long written = run.parts().stream()
                    .mapToLong(part -> part.toFile().lastModified())
                    .sum();
            if (written != published) {
                published = written;
                try {
                    destination.write(run.profile());
                } catch (ProfileException e) {
                    Messages.warn(String.valueOf(e.getMessage()));
                }
            }
        }
        int status = run.process().waitFor();
        for (long waited = 0; isStillWriting(run, waited); waited += POLL_MILLIS) {
            Thread.sleep(POLL_MILLIS);
        }
        return status;
    }

    private boolean isStillWriting(CollectedRun run, long waited) {
        boolean missing = run.parts().size() < run.jvms();
        return (missing && waited < GRACE_MILLIS)
                || ((missing || options.dumpEvery() != null)
                        && waited < SIGNAL_GRACE_MILLIS
                        && signals.anyStillEnding());
    }

    static void report(Profile profile, Path file, int jvms) {
        long ran = profile.methods().stream()
                .map(MethodProfile::counts)
                .filter(counts -> counts.entries() != 0)
                .count();
        Messages.say("wrote " + file + ": " + Numbers.plural(ran, "method") + " ran"
                + (jvms > 1 ? " in " + jvms + " JVMs" : "")
                + (profile.skipped().isEmpty()
                        ? ""
                        : ", " + profile.skipped().size() + " skipped (pgo show says why)"));
        if (ran == 0) {
            Messages.warn(
                    "the profile is empty. Check --include, --exclude and --exclude-threads; the JDK's own classes"
                            + " are measured only if --include names them.");
        }
        for (Header.Phase phase : profile.header().phases()) {
            if (!phase.began()) {
                Messages.warn("the phase " + phase.name() + " never began: the run ended first, or no measured method"
                        + " has that name.");
            }
        }
        profile.header().notes().forEach(Messages::warn);
    }
}
