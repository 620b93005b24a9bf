package dev.pgo.collector.internal.counts;

import dev.pgo.collector.internal.code.OffsetReader;
import dev.pgo.collector.internal.probe.JdkContext;
import dev.pgo.collector.internal.probe.JdkInstrumenter;
import dev.pgo.collector.internal.runtime.PgoMemory;
import dev.pgo.collector.internal.runtime.PgoRates;
import dev.pgo.collector.internal.runtime.PgoWork;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.instrument.Instrumentation;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The JDK's side of a measurement. Its classes get no counters: they add to the meter of the thread that runs them. */
public final class JdkWork implements JdkContext {
    /** Enough for the last tier of the JIT, even if the first takes a while. */
    private static final int WARMING_CALLS = 30_000;

    private static final int LONG_SORT = 200;

    /** Shared by all measurements, since an instance's size never changes. */
    private static final Map<String, Integer> SIZE_IDS = new HashMap<>();

    private final @Nullable ArrayLayouts layouts;
    private final Measurement scratch;

    /** Readies the runtime, and the threads that are already there. */
    public JdkWork(Measurement measurement, Instrumentation jvm) {
        layouts = measurement.layouts;
        scratch = new Measurement(measurement.options, jvm);
        if (layouts != null) {
            PgoRates.learn(new int[] {
                layouts.of("[B"),
                layouts.of("[C"),
                layouts.of("[I"),
                layouts.of("[J"),
                layouts.of("[L"),
                (int) jvm.getObjectSize(0),
                (int) jvm.getObjectSize(0L)
            });
        }
        // A thread could do this itself, but then the JIT would compile that rare path into every probe.
        ThreadGroup root = Thread.currentThread().getThreadGroup();
        while (root.getParent() != null) {
            root = root.getParent();
        }
        Thread[] threads = new Thread[2 * root.activeCount()];
        for (int i = root.enumerate(threads) - 1; i >= 0; i--) {
            PgoWork.adopt(threads[i]);
        }
    }

    /** Instruments a class in both ways and drops the results, so that all that this takes has been loaded. */
    public void rehearse() {
        try (InputStream in = JdkWork.class.getResourceAsStream("JdkWork.class")) {
            byte[] classFile = in.readAllBytes();
            instrument(classFile);
            scratch.instrument(classFile, new OffsetReader(classFile));
            scratch.caveats.skip("", "");
            scratch.release();
            // From JDK 22, a sort as long as that of a large method's edges needs one more class.
            long[] unsorted = new long[LONG_SORT];
            for (int i = 0; i < unsorted.length; i++) {
                unsorted[i] = classFile[i];
            }
            Arrays.sort(unsorted);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /**
     * Has the JIT compile the probes while it has nothing else to do. Later they would wait for seconds behind the code
     * that rewrites classes, and meanwhile slow all of the JDK.
     */
    public static void warmProbes() {
        long[] counters = new long[4];
        for (int i = 0; i < WARMING_CALLS; i++) {
            PgoWork meter = PgoWork.current();
            long work = meter.work;
            PgoWork.add(i & 1);
            PgoWork.charge(meter, work, counters, 0);
        }
    }

    /** Returns whether one of the JDK's classes, given its internal name, has a part in this. */
    public static boolean concerns(String className) {
        return JdkInstrumenter.changes(className);
    }

    /** Returns such a class with its probes. */
    public byte[] instrument(byte[] classFile) {
        return JdkInstrumenter.instrument(new OffsetReader(classFile), this);
    }

    @Override
    public boolean measuresMemory() {
        return layouts != null;
    }

    @Override
    public boolean measuresTests() {
        return scratch.tests != null;
    }

    @Override
    public int layoutOf(String arrayType) {
        return layouts == null ? 0 : layouts.of(arrayType);
    }

    @Override
    public int sizeIdOf(String className) {
        synchronized (SIZE_IDS) {
            Integer id = SIZE_IDS.get(className);
            if (id == null) {
                id = PgoMemory.reserve(1);
                SIZE_IDS.put(className, id);
            }
            return id;
        }
    }
}
