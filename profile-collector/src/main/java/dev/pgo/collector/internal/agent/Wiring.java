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
 * Joins the agent's parts, once in a JVM, and is its shutdown hook. It is apart from {@link Agent} because it cannot be
 * loaded until the runtime is there.
 */
final class Wiring implements Runnable {
    private static @Nullable Wiring instance;

    private final Instrumentation jvm;
    private final RuntimeLink link;
    private volatile @Nullable Session wholeRun;
    private volatile @Nullable Publisher publisher;
    private volatile @Nullable Window window;

    private Wiring(Instrumentation jvm) {
        this.jvm = jvm;
        this.link = new RuntimeLink(jvm);
    }

    static Wiring of(Instrumentation jvm) {
        if (instance == null) {
            Trace.configure();
            RedefinedClasses.install(jvm);
            Wiring wiring = new Wiring(jvm);
            PgoHost.connect(wiring.link, wiring);
            instance = wiring;
        }
        return instance;
    }

    Session measureWholeRun(AgentOptions options, @Nullable RunFolder run) throws IOException {
        Session session = new Session(options, jvm, link, false);
        Publisher writer = new Publisher(session, run);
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
                        return !session.measurement.approach(phase);
                    }
                }.start();
            }
        }
        writer.startTimers();
        return session;
    }

    void openWindow(WindowFolder folder) throws IOException {
        Window previous = window;
        if (previous != null && previous.isWanted()) {
            throw new IllegalStateException("another pgo is taking a window of it");
        }
        AgentOptions options = Agent.optionsOf(folder.readSettings());
        Session running = wholeRun;
        Window next = running == null
                ? new Window(folder, options, new Session(options, jvm, link, true), true, previous)
                : new Window(folder, options, running, false, previous);
        next.start();
        window = next;
    }

    @Override
    public void run() {
        HeapReserve.release();
        Publisher writer = publisher;
        if (writer != null) {
            writer.atExit();
        }
        Window open = window;
        if (open != null) {
            open.atExit();
        }
    }
}
