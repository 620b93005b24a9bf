package dev.pgo.benchmarks.calibration;

import java.util.Locale;

/** How often something happened. */
final class Rate {
    private int hits;
    private int trials;

    void count(boolean hit) {
        hits += hit ? 1 : 0;
        trials++;
    }

    @Override
    public String toString() {
        return String.format(Locale.ROOT, "%.1f%% (%d/%d)", 100.0 * hits / trials, hits, trials);
    }
}
