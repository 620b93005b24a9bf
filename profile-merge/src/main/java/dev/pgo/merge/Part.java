package dev.pgo.merge;

import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.Header;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An input and the little that is remembered of it between passes.
 *
 * @param weight as the user gave it
 * @param countFactor for its counts
 * @param sampleFactor for its sampled histograms, which count runs rather than work
 * @param when null until its header is read, and if it has no time
 * @param total the sum of its counters, once it is read
 * @param unreachable the methods in it with a count that no run could reach
 */
record Part(
        ProfileSource source,
        double weight,
        double countFactor,
        double sampleFactor,
        @Nullable Dating when,
        long runs,
        double total,
        List<String> unreachable)
        implements Comparable<Part> {

    static List<Part> of(List<MergeInput> inputs) {
        List<Part> parts = new ArrayList<>();
        for (MergeInput input : inputs) {
            parts.add(new Part(input.source(), input.weight(), input.weight(), input.weight(), null, 0, 0, List.of()));
        }
        parts.sort(null);
        return parts;
    }

    String name() {
        return source.name();
    }

    Dating dating() {
        return Objects.requireNonNull(when);
    }

    Part described(Header header) {
        return new Part(
                source, weight, countFactor, sampleFactor, Dating.of(header), header.runs(), total, unreachable);
    }

    Part weighed(double counters, List<String> damaged) {
        return new Part(source, weight, countFactor, sampleFactor, when, runs, counters, damaged);
    }

    Part scaled(double counts, double samples) {
        return new Part(source, weight, countFactor * counts, sampleFactor * samples, when, runs, total, unreachable);
    }

    double scaledTotal() {
        return countFactor * total;
    }

    double scaledRuns() {
        return sampleFactor * (double) Math.max(1, runs);
    }

    /** Inputs are taken in this order, whichever they were given in. */
    @Override
    public int compareTo(Part other) {
        int byName = name().compareTo(other.name());
        return byName != 0 ? byName : Double.compare(weight, other.weight);
    }
}
