package dev.pgo.collector.internal.agent;

import dev.pgo.collector.AgentOptions;
import dev.pgo.collector.internal.counts.TestLedger;
import dev.pgo.collector.internal.files.RunFolder;
import dev.pgo.collector.internal.runtime.PgoTests;
import dev.pgo.collector.internal.tests.Boundaries;
import dev.pgo.collector.internal.tests.FrameworkHooks;
import dev.pgo.collector.internal.tests.TestEvents;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Puts off measuring a JVM until it runs a test. Like {@link InstalledAgent}, it cannot be loaded until the runtime is there. */
final class TestStart {
    private TestStart() {}

    static void await(InstalledAgent wiring, AgentOptions options, @Nullable RunFolder run, Instrumentation jvm) {
        PgoTests.listen(new TestEvents() {
            @Override
            protected TestLedger start() throws IOException {
                return Objects.requireNonNull(wiring.measureWholeRun(options, run).measurement.tests);
            }
        });
        jvm.addTransformer(new FrameworkHooks());
    }

    /** Adds the transformer that must run after those that count, before the program's loaded classes are changed. */
    static void markBoundaries(Instrumentation jvm, TestLedger ledger) {
        jvm.addTransformer(new Boundaries(ledger), true);
        for (Class<?> refused : Retransformer.apply(jvm, Boundaries.loaded(jvm)).keySet()) {
            ledger.caveats.note("The JVM refused to change " + refused.getName() + ", so some work may be charged to"
                    + " no test, or to the first that needed it.");
        }
    }
}
