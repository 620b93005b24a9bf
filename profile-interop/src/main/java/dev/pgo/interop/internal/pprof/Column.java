package dev.pgo.interop.internal.pprof;

import dev.pgo.interop.internal.pprof.PprofFile.Sample;
import java.util.Arrays;

/**
 * The column of a file's values that pgo counts, and how its values become counts.
 *
 * @param dialect the sample type if the values are not CPU samples, or else empty
 * @param divisor how much of a value makes one count
 * @param unit the nanoseconds of CPU time that one count stands for, or 0 if the values do not say
 */
record Column(int index, String dialect, long divisor, long unit) {
    static final String SAMPLES = "samples/count";
    static final String CPU = "cpu/nanoseconds";

    /** The period of Go's runtime, and of most other profilers. */
    static final long USUAL_NANOS = 10_000_000;

    /** No profiler samples more often. */
    private static final long SHORTEST_PERIOD = 100_000;

    /** Takes Go's choice, or else pprof's: the default type, or the last. */
    static Column of(PprofFile file) {
        int chosen = file.sampleTypes.size() - 1;
        for (int i = 0; i < file.sampleTypes.size(); i++) {
            String type = file.sampleTypes.get(i);
            if (type.equals(SAMPLES)) {
                return new Column(i, "", 1, 0);
            }
            if (type.equals(CPU)) {
                long unit = unitOfTime(file, i);
                return new Column(i, "", unit, unit);
            }
            chosen = !file.defaultType.isEmpty() && type.startsWith(file.defaultType + "/") ? i : chosen;
        }
        return new Column(chosen, file.sampleTypes.get(chosen), 1, 0);
    }

    long count(Sample sample) {
        long value = sample.values().get(index);
        return divisor == 1 ? value : Math.round((double) value / divisor);
    }

    /**
     * Returns the CPU time that one count stands for, once the file's samples are read. The file's period plays no part:
     * Go never reads it, and exporters make it up.
     */
    long nanos(PprofFile file) {
        int time = file.sampleTypes.indexOf(CPU);
        long nanos = unit > 0 || time < 0 ? unit : Math.round(file.totals[time] / file.totals[index]);
        return nanos > 0 && nanos < Long.MAX_VALUE ? nanos : USUAL_NANOS;
    }

    /** Returns how many samples stand behind a total of counts, which came in so many stacks. */
    long samples(long total, long stacks) {
        if (!dialect.isEmpty()) {
            return stacks;
        }
        return unit == 0 || unit >= SHORTEST_PERIOD
                ? Math.max(0, total)
                : Math.max(stacks, Math.round((double) total * unit / USUAL_NANOS));
    }

    /** Returns a time of which every value is a whole multiple, or so many that rounding is off by under 0.1%. */
    private static long unitOfTime(PprofFile file, int time) {
        long[] values = file.values(time).filter(value -> value > 0).toArray();
        long common = Arrays.stream(values).reduce(0, Column::gcd);
        if (common % USUAL_NANOS == 0) {
            return USUAL_NANOS;
        }
        long fine = 1;
        for (long least = Arrays.stream(values).min().orElseThrow(); fine <= least / 10_000 && fine < USUAL_NANOS; ) {
            fine *= 10;
        }
        return Math.max(common, fine);
    }

    private static long gcd(long a, long b) {
        return b == 0 ? a : gcd(b, a % b);
    }
}
