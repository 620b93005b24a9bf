package dev.pgo.collector.internal.agent;

import dev.pgo.collector.AgentOptions;
import dev.pgo.collector.internal.counts.RuntimeLink;
import dev.pgo.collector.internal.files.RunFolder;
import dev.pgo.collector.internal.files.WindowFolder;
import dev.pgo.collector.internal.runtime.PgoHost;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The one agent of a JVM. It starts whole runs and windows, and is the shutdown hook that ends them. It is separate from {@link Agent} because it cannot be
 * loaded until the runtime is there.
 */
final class InstalledAgent implements Runnable {
    private static @Nullable InstalledAgent instance;

    private final Instrumentation jvm;
    private final RuntimeLink link;
    private volatile @Nullable Session wholeRun;
    private volatile @Nullable RunWriter publisher;
    private volatile @Nullable WindowThread window;

    private InstalledAgent(Instrumentation jvm) {
        this.jvm = jvm;
        this.link = new RuntimeLink(jvm);
    }

    static InstalledAgent of(Instrumentation jvm) {
        if (instance == null) {
            Trace.configure();
            RedefinedClasses.install(jvm);
            InstalledAgent wiring = new InstalledAgent(jvm);
            PgoHost.connect(wiring.link, wiring);
            instance = wiring;
        }
        return instance;
    }

    Session measureWholeRun(AgentOptions options, @Nullable RunFolder run) throws IOException {
        Session session = new Session(options, jvm, link, false);
        RunWriter writer = new RunWriter(session, run);
        session.start();
        wholeRun = session;
        publisher = writer;
        for (int i = 0; i < options.phases().size(); i++) {
            int phase = i;
            Duration after = options.phases().get(i).after();
            if (after != null) {
                new Timer("pgo-warmup", after) {
                    @Override
                    boolean tick() {
                        return !session.measurement.countTowardsPhase(phase);
                    }
                }.start();
            }
        }
        writer.startTimers();
        return session;
    }

    void openWindow(WindowFolder folder) throws IOException {
        WindowThread previous = window;
        if (previous != null && previous.isWanted()) {
            throw new IllegalStateException("another pgo is taking a window of it");
        }
        AgentOptions options = Agent.optionsOf(folder.readSettings());
        Session running = wholeRun;
        WindowThread next = running == null
                ? new WindowThread(folder, options, new Session(options, jvm, link, true), true, previous)
                : new WindowThread(folder, options, running, false, previous);
        next.start();
        window = next;
    }

    @Override
    public void run() {
        HeapReserve.release();
        RunWriter writer = publisher;
        if (writer != null) {
            writer.atExit();
        }
        WindowThread open = window;
        if (open != null) {
            open.atExit();
        }
    }
}
