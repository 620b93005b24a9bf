package dev.pgo.collector.internal.tests;

import dev.pgo.collector.internal.counts.TestLedger;
import dev.pgo.collector.internal.runtime.PgoSheet;
import dev.pgo.collector.internal.runtime.PgoTest;
import dev.pgo.format.internal.tests.TestRun;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A test between its start and its end. Finished sheets are added up as it goes, so memory follows the live threads. */
final class RunningTest extends PgoTest {
    private static final int FEWEST_TO_SWEEP = 16;

    /** Whether another test has run at the same time. */
    volatile boolean overlapped;

    /** Whether it is an iteration that warms a benchmark up, which is logged only if it fails. */
    boolean warmUp;

    volatile TestRun.Outcome outcome = TestRun.Outcome.PASSED;

    private final TestLedger ledger;
    private final TestName name;
    private final Thread thread = Thread.currentThread();
    private final Map<String, TestRun.Cost> costs = new LinkedHashMap<>();
    private List<PgoSheet> sheets = new ArrayList<>();
    private int sweepAt = FEWEST_TO_SWEEP;
    private boolean threaded;

    RunningTest(TestLedger ledger, TestName name) {
        this.ledger = ledger;
        this.name = name;
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    protected synchronized boolean accept(PgoSheet sheet) {
        if (over) {
            return false;
        }
        if (sheets.size() >= sweepAt) {
            List<PgoSheet> left = new ArrayList<>();
            for (PgoSheet other : sheets) {
                if (other.isFinished()) {
                    add(other);
                } else {
                    left.add(other);
                }
            }
            sheets = left;
            sweepAt = 2 * left.size() + FEWEST_TO_SWEEP;
        }
        threaded |= Thread.currentThread() != thread;
        ledger.open(sheet);
        sheets.add(sheet);
        return true;
    }

    /**
     * Ends the test and logs it. A thread that it started and that lives on may be a service, which takes work from a
     * queue of its own. If other tests ran meanwhile, that work could be theirs, so nobody is charged for it.
     */
    synchronized void finish() {
        over = true;
        for (PgoSheet sheet : sheets) {
            if (!(overlapped && sheet.inherited && !sheet.isFinished())) {
                add(sheet);
            }
        }
        ledger.log.add(new TestRun(
                name.text(), name.arguments(), outcome, threaded, calls * name.operationsPerCall(), costs.values()));
        sheets = List.of();
        costs.clear();
    }

    private void add(PgoSheet sheet) {
        for (TestRun.Cost cost : ledger.costs(sheet)) {
            TestRun.Cost before = costs.put(cost.method(), cost);
            if (before != null) {
                costs.put(
                        cost.method(),
                        new TestRun.Cost(
                                cost.method(),
                                before.entries() + cost.entries(),
                                before.work() + cost.work(),
                                before.bytes() + cost.bytes()));
            }
        }
    }
}
