package dev.pgo.benchmarks.collector;

import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.StatUtils;

/** The ratio of two tools' figures in each round. */
final class Ratios {
    private final double[] logs;

    private Ratios(double[] logs) {
        this.logs = logs;
    }

    static Ratios of(double[] figures, double[] bases) {
        return new Ratios(IntStream.range(0, bases.length)
                .mapToDouble(round -> Math.log(figures[round] / bases[round]))
                .toArray());
    }

    /** Returns each round's geometric mean over several workloads. */
    static Ratios mean(List<Ratios> workloads) {
        return new Ratios(IntStream.range(0, workloads.get(0).logs.length)
                .mapToDouble(round ->
                        workloads.stream().mapToDouble(w -> w.logs[round]).sum() / workloads.size())
                .toArray());
    }

    /** Gives the geometric mean of the rounds and, if there are several, its 95% interval by Student's t. */
    @Override
    public String toString() {
        double mean = StatUtils.mean(logs);
        if (logs.length < 2) {
            return String.format(Locale.ROOT, "%.2f", Math.exp(mean));
        }
        double margin = new TDistribution(logs.length - 1).inverseCumulativeProbability(0.975)
                * Math.sqrt(StatUtils.variance(logs) / logs.length);
        return String.format(
                Locale.ROOT, "%.2f (%.2f to %.2f)", Math.exp(mean), Math.exp(mean - margin), Math.exp(mean + margin));
    }
}
