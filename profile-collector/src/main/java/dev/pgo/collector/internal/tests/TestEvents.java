package dev.pgo.collector.internal.tests;

import dev.pgo.collector.internal.counts.TestLedger;
import dev.pgo.collector.internal.runtime.PgoTestListener;
import dev.pgo.collector.internal.runtime.PgoTests;
import dev.pgo.format.internal.tests.TestRun.Outcome;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Begins and ends tests as the frameworks report them. Measuring starts with the first event, so a JVM that runs no
 * test, such as a build tool's, is left alone.
 *
 * <p>A test that starts inside another is part of that one. That also covers the Vintage engine, whose tests are
 * reported first by JUnit 4 and then by the Platform.
 */
public abstract class TestEvents implements PgoTestListener {
    private static final Event[] EVENTS = Event.values();

    /** By the framework's object for the test, or by the thread of a benchmark. */
    private final Map<Object, RunningTest> running = new ConcurrentHashMap<>();

    private boolean started;
    private @Nullable TestLedger ledger;

    /** Starts measuring. It is called once. */
    protected abstract TestLedger start() throws IOException;

    @Override
    public final void on(int event, @Nullable Object subject, @Nullable Object detail, @Nullable Object more) {
        TestLedger tests = ledger();
        if (tests == null) {
            return;
        }
        try {
            handle(tests, EVENTS[event], subject == null ? Thread.currentThread() : subject, detail, more);
        } catch (ReflectiveOperationException | RuntimeException | LinkageError | VirtualMachineError e) {
            tests.caveats.note("Some tests were not recorded (" + e.getClass().getName() + ").");
        }
    }

    private synchronized @Nullable TestLedger ledger() {
        if (!started) {
            started = true;
            try {
                ledger = start();
            } catch (IOException | RuntimeException | LinkageError | VirtualMachineError e) {
                System.err.println("pgo: the agent stays idle: " + e);
            }
        }
        return ledger;
    }

    private void handle(TestLedger tests, Event event, Object subject, @Nullable Object detail, @Nullable Object more)
            throws ReflectiveOperationException {
        boolean idle = PgoTests.current() == null;
        switch (event) {
            case READY -> {}
            case PLATFORM_STARTED -> {
                if (idle && !running.containsKey(subject) && isTest(subject)) {
                    begin(subject, new RunningTest(tests, TestName.ofPlatform(subject)));
                }
            }
            case PLATFORM_FINISHED -> {
                Outcome outcome = outcomeOf(Objects.requireNonNull(detail));
                if (outcome == Outcome.FAILED && idle && !running.containsKey(subject) && !isTest(subject)) {
                    // A class whose set-up failed starts none of its tests.
                    begin(subject, new RunningTest(tests, TestName.ofPlatform(subject)));
                }
                mark(subject, outcome);
                end(subject, true);
            }
            case PLATFORM_SKIPPED -> end(subject, false);
            case JUNIT4_STARTED -> {
                if (idle) {
                    begin(subject, new RunningTest(tests, TestName.ofJunit4(subject)));
                }
            }
            case JUNIT4_FAILED -> {
                Object description = TestName.get(subject, "getDescription");
                boolean neverStarted = idle && !running.containsKey(description);
                if (neverStarted) {
                    begin(description, new RunningTest(tests, TestName.ofJunit4(description)));
                }
                mark(description, Outcome.FAILED);
                if (neverStarted) {
                    end(description, true);
                }
            }
            case JUNIT4_ABORTED -> mark(TestName.get(subject, "getDescription"), Outcome.ABORTED);
            case ITERATION_STARTED -> {
                Object kind = TestName.get(Objects.requireNonNull(detail), "getType");
                RunningTest iteration = new RunningTest(tests, TestName.ofBenchmark(subject, "" + more));
                iteration.warmUp = !kind.toString().equals("MEASUREMENT");
                begin(Thread.currentThread(), iteration);
            }
            case ITERATION_FAILED -> {
                mark(subject, Outcome.FAILED);
                end(subject, true);
            }
            case JUNIT4_FINISHED, ITERATION_FINISHED -> end(subject, true);
        }
    }

    private void begin(Object key, RunningTest test) {
        RunningTest namesake = running.putIfAbsent(key, test);
        for (RunningTest other : running.values()) {
            if (!other.equals(test)) {
                other.overlapped = true;
                test.overlapped = true;
            }
        }
        if (namesake == null) {
            PgoTests.begin(test);
        }
    }

    private void mark(Object key, Outcome outcome) {
        RunningTest test = running.get(key);
        if (test != null && test.outcome != Outcome.FAILED) {
            test.outcome = outcome;
        }
    }

    private void end(Object key, boolean ran) {
        RunningTest test = running.remove(key);
        if (test != null) {
            PgoTests.end(test);
            test.over = true;
            if (ran && (!test.warmUp || test.outcome == Outcome.FAILED)) {
                test.finish();
            }
        }
    }

    private static boolean isTest(Object descriptor) throws ReflectiveOperationException {
        return (Boolean) TestName.ofDescriptor(descriptor, "isTest");
    }

    private static Outcome outcomeOf(Object result) throws ReflectiveOperationException {
        return switch (TestName.get(result, "getStatus").toString()) {
            case "SUCCESSFUL" -> Outcome.PASSED;
            case "ABORTED" -> Outcome.ABORTED;
            default -> Outcome.FAILED;
        };
    }
}
