package dev.pgo.benchmarks.calibration;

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
        return trials == 0 ? "" : hits + "/" + trials;
    }
}
