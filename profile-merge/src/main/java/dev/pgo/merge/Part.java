package dev.pgo.merge;

import dev.pgo.diff.internal.programs.Listing;
import dev.pgo.diff.internal.programs.Program;
import dev.pgo.diff.internal.programs.Programs;
import dev.pgo.diff.internal.programs.Run;
import dev.pgo.format.ProfileSource;
import dev.pgo.format.internal.sum.SampleUnit;
import dev.pgo.format.model.Header;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * An input and the little that is remembered of it between passes.
 *
 * @param weight as the user gave it
 * @param countFactor for its counts
 * @param sampleFactor for its sampled histograms, which count runs rather than work
 * @param when null until its header is read, and if it has no time
 * @param contents null until it is read
 */
record Part(
        ProfileSource source,
        double weight,
        double countFactor,
        double sampleFactor,
        @Nullable Dating when,
        long runs,
        @Nullable Contents contents)
        implements Comparable<Part> {
    /**
     * What reading the whole input showed.
     *
     * @param total the sum of its counters
     * @param unreachable the methods in it with a count that no run could reach
     */
    record Contents(double total, List<String> unreachable, Listing listing) {}

    static List<Part> of(List<MergeInput> inputs) {
        List<Part> parts = new ArrayList<>();
        List<ProfileSource> sources =
                SampleUnit.shared(inputs.stream().map(MergeInput::source).toList());
        for (MergeInput input : inputs) {
            parts.add(
                    new Part(sources.get(parts.size()), input.weight(), input.weight(), input.weight(), null, 0, null));
        }
        parts.sort(null);
        return parts;
    }

    /** Groups parts that are dated and read, keeping their order. */
    static Map<Program, List<Part>> byProgram(List<Part> parts, Programs programs) {
        return parts.stream()
                .collect(Collectors.groupingBy(
                        part -> programs.of(part.run()), LinkedHashMap::new, Collectors.toList()));
    }

    String name() {
        return source.name();
    }

    Dating dating() {
        return Objects.requireNonNull(when);
    }

    LocalDate day() {
        return dating().day();
    }

    long millis() {
        return dating().time().toEpochMilli();
    }

    Contents read() {
        return Objects.requireNonNull(contents);
    }

    double total() {
        return read().total;
    }

    Run run() {
        return new Run(read().listing, dating().time());
    }

    Part described(Header header) {
        return new Part(source, weight, countFactor, sampleFactor, Dating.of(header), header.runs(), contents);
    }

    /** Returns this part on a day that stands for all undated ones. */
    Part undated() {
        Dating epoch = new Dating(Instant.EPOCH, LocalDate.EPOCH);
        return new Part(source, weight, countFactor, sampleFactor, epoch, runs, contents);
    }

    Part with(Contents found) {
        return new Part(source, weight, countFactor, sampleFactor, when, runs, found);
    }

    Part scaled(double counts, double samples) {
        return withFactors(countFactor * counts, sampleFactor * samples);
    }

    Part unscaled() {
        return withFactors(weight, weight);
    }

    Part withFactors(double counts, double samples) {
        return new Part(source, weight, counts, samples, when, runs, contents);
    }

    double scaledTotal() {
        return countFactor * total();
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
