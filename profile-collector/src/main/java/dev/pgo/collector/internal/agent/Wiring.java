package dev.pgo.collector.internal.agent;

import dev.pgo.collector.AgentOptions;
import dev.pgo.collector.internal.counts.Measurement;
import dev.pgo.collector.internal.counts.RuntimeLink;
import dev.pgo.collector.internal.files.RunFolder;
import dev.pgo.collector.internal.runtime.PgoHost;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Joins the agent's parts. It is apart from {@link Agent} because it cannot be loaded until the runtime is there. */
final class Wiring {
    private Wiring() {}

    static void connect(AgentOptions options, @Nullable RunFolder run, Instrumentation jvm) throws IOException {
        Measurement measurement = new Measurement(options, jvm);
        ClassFilter filter = new ClassFilter(options, jvm, measurement.caveats);
        Publisher publisher = new Publisher(options, run, measurement, filter);
        RuntimeLink link = new RuntimeLink(jvm);
        PgoHost.connect(link, publisher);
        link.begin(measurement, options.excludedThreads());
        // Transformers that can retransform run last. A coverage agent must see the class files as they are on disk.
        jvm.addTransformer(new Transformer(filter, measurement), true);
        startTimers(options, measurement, publisher);
    }

    private static void startTimers(AgentOptions options, Measurement measurement, Publisher publisher) {
        for (int i = 0; i < options.phases().size(); i++) {
            int phase = i;
            Duration after = options.phases().get(i).after();
            if (after != null) {
                new Timer("pgo-warmup", after) {
                    @Override
                    boolean tick() {
                        return !measurement.approach(phase);
                    }
                }.start();
            }
        }
        Duration period = options.dumpEvery();
        if (period != null) {
            new Timer("pgo-dump", period) {
                @Override
                boolean tick() {
                    return publisher.dump();
                }
            }.start();
        }
    }
}
