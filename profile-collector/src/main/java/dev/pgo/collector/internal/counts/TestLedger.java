package dev.pgo.collector.internal.counts;

import dev.pgo.collector.internal.runtime.PgoSheet;
import dev.pgo.format.internal.tests.TestLogWriter;
import dev.pgo.format.internal.tests.TestRun;
import dev.pgo.format.model.Facts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/** The tests of one measurement. It turns their counters into costs, and adds the same counters to the whole profile. */
public final class TestLedger {
    private static final int FEWEST_TO_SWEEP = 16;

    public final Caveats caveats;

    /** The id does not come from a generator that the host shares. */
    public final TestLogWriter log =
            new TestLogWriter(System.nanoTime() * 0x9E3779B97F4A7C15L + System.currentTimeMillis());

    private final Map<Integer, MeasuredMethod> methods = new ConcurrentHashMap<>();

    /** The sheets that are not in the totals yet, since a thread may still count on them. */
    private List<PgoSheet> open = new ArrayList<>();

    private int sweepAt = FEWEST_TO_SWEEP;

    TestLedger(Caveats caveats) {
        this.caveats = caveats;
    }

    void register(MeasuredMethod method) {
        methods.put(method.ids.method(), method);
    }

    /** Takes a sheet that a thread is about to count on, and moves those that are finished into the totals. */
    public synchronized void open(PgoSheet sheet) {
        if (open.size() >= sweepAt) {
            sweep(false);
        }
        open.add(sheet);
    }

    /** Returns what each method on a sheet has cost so far. */
    public List<TestRun.Cost> costs(PgoSheet sheet) {
        List<TestRun.Cost> costs = new ArrayList<>();
        for (long[] row : sheet.read()) {
            costs.add(Objects.requireNonNull(methods.get((int) row[PgoSheet.METHOD]))
                    .cost(row));
        }
        return costs;
    }

    /** Moves every sheet into the totals, and returns the facts with the tests that have ended. */
    synchronized Facts close(Facts facts) {
        sweep(true);
        return log.addTo(facts);
    }

    private void sweep(boolean all) {
        List<PgoSheet> left = new ArrayList<>();
        for (PgoSheet sheet : open) {
            if (all || sheet.isFinished()) {
                PgoSheet.addToTotals(sheet.read());
            } else {
                left.add(sheet);
            }
        }
        open = left;
        sweepAt = 2 * left.size() + FEWEST_TO_SWEEP;
    }
}
