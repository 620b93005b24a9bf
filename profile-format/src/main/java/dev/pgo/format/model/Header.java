package dev.pgo.format.model;

import java.time.Instant;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Where a profile's counts came from. Make one with {@link #builder}.
 *
 * @param toolchain what made the counts, and what they mean
 * @param dialect a variant of the toolchain whose counters mean something else, or empty
 * @param producer the program that wrote the profile
 * @param start when the first run began, to the millisecond; null if unknown
 * @param end when the last run ended; null exactly if {@code start} is
 * @param runs how many runs the counts cover
 * @param command the program that was profiled, its main class or jar, and a digest of its arguments; or empty
 * @param labels the user's labels, sorted by key
 * @param phases the parts that the counts are divided into, or empty
 * @param inputs what a merge was made of, or empty
 * @param recipe how a merge combined its inputs, in words, or empty
 * @param notes caveats that the producer recorded
 * @param memory whether allocation and native sites were measured
 * @param jdk whether work inside the JDK was counted
 * @param samples how many samples stand behind the counts, whatever their scale; 0 if the counts are exact
 * @param scaledRuns the runs, each taken by the factor that its counts were; 0 if not stored. See {@link #runsWorth()}
 * @param facts what is known beside the counts
 * @param oldCommandLine the whole command line of a file of format 1.0 or 1.1, or empty. It may hold passwords, so no
 *     sum or writer passes it on
 */
public record Header(
        Toolchain toolchain,
        String dialect,
        String producer,
        @Nullable Instant start,
        @Nullable Instant end,
        long runs,
        List<String> command,
        Map<String, String> labels,
        List<Phase> phases,
        List<Input> inputs,
        String recipe,
        List<String> notes,
        boolean memory,
        boolean jdk,
        long samples,
        double scaledRuns,
        Facts facts,
        List<String> oldCommandLine) {

    /**
     * A part of a run.
     *
     * @param name unique in the profile
     * @param began false if the run ended before the phase was reached
     */
    public record Phase(String name, boolean began) {}

    /**
     * One input of a merge.
     *
     * @param name its file
     * @param weight the factor applied to its counts
     * @param share its part of the result's counts, from 0 to 1
     * @param time its stored time, or null
     * @param runs how many runs it covered
     */
    public record Input(
            String name,
            double weight,
            double share,
            @Nullable Instant time,
            long runs) {}

    /** Copies the collections and checks that the times, runs and phases make sense. */
    public Header {
        if (start != null && end != null && !end.isBefore(start)) {
            start = Instant.ofEpochMilli(start.toEpochMilli());
            end = Instant.ofEpochMilli(end.toEpochMilli());
        } else if (start != null || end != null) {
            throw new IllegalArgumentException("the time span lacks an end, or ends before it starts");
        }
        if (runs < 0 || samples < 0 || !(scaledRuns >= 0)) {
            throw new IllegalArgumentException("the number of runs or samples is out of range");
        }
        Set<String> names = new HashSet<>();
        for (Phase phase : phases) {
            if (!names.add(phase.name())) {
                throw new IllegalArgumentException("two phases are named " + phase.name());
            }
        }
        command = List.copyOf(command);
        oldCommandLine = List.copyOf(oldCommandLine);
        labels = Collections.unmodifiableMap(new TreeMap<>(labels));
        phases = List.copyOf(phases);
        inputs = List.copyOf(inputs);
        notes = List.copyOf(notes);
    }

    /**
     * Returns how many runs' worth the counts are, which is what to divide by for a figure per run. It is {@link
     * #runs()} unless weights or a blend scaled the counts: a blend of three daily runs is worth one.
     */
    public double runsWorth() {
        if (scaledRuns > 0) {
            return scaledRuns;
        }
        // Format 1.0 has only the inputs' factors.
        double worth = 0;
        for (Input input : inputs) {
            worth += input.weight() * (double) input.runs();
        }
        return worth > 0 ? worth : (double) runs;
    }

    /** Returns how many layers of counts each method has: one for each phase, and at least one. */
    public int layerCount() {
        return Math.max(1, phases.size());
    }

    /** Starts a header of one run, with no time. */
    public static Builder builder(Toolchain toolchain) {
        return new Builder(toolchain);
    }

    /** Starts a header from this one. */
    public Builder toBuilder() {
        return new Builder(toolchain)
                .time(start, end)
                .dialect(dialect)
                .producer(producer)
                .runs(runs)
                .command(command)
                .labels(labels)
                .phases(phases)
                .inputs(inputs)
                .recipe(recipe)
                .notes(notes)
                .memory(memory)
                .jdk(jdk)
                .samples(samples)
                .scaledRuns(scaledRuns)
                .facts(facts)
                .oldCommandLine(oldCommandLine);
    }

    /** Collects the parts of a header. */
    public static final class Builder {
        private final Toolchain toolchain;
        private String dialect = "";
        private String producer = "";
        private @Nullable Instant start;
        private @Nullable Instant end;
        private long runs = 1;
        private List<String> command = List.of();
        private Map<String, String> labels = Map.of();
        private List<Phase> phases = List.of();
        private List<Input> inputs = List.of();
        private String recipe = "";
        private List<String> notes = List.of();
        private boolean memory;
        private boolean jdk;
        private long samples;
        private double scaledRuns;
        private Facts facts = Facts.NONE;
        private List<String> oldCommandLine = List.of();

        private Builder(Toolchain toolchain) {
            this.toolchain = toolchain;
        }

        /** Sets {@link Header#start()} and {@link Header#end()}. */
        public Builder time(@Nullable Instant from, @Nullable Instant to) {
            start = from;
            end = to;
            return this;
        }

        /** Sets {@link Header#dialect()}. */
        public Builder dialect(String value) {
            dialect = value;
            return this;
        }

        /** Sets {@link Header#producer()}. */
        public Builder producer(String value) {
            producer = value;
            return this;
        }

        /** Sets {@link Header#runs()}. */
        public Builder runs(long value) {
            runs = value;
            return this;
        }

        /** Sets {@link Header#command()}. */
        public Builder command(List<String> value) {
            command = value;
            return this;
        }

        /** Sets {@link Header#labels()}. */
        public Builder labels(Map<String, String> value) {
            labels = value;
            return this;
        }

        /** Sets {@link Header#phases()}. */
        public Builder phases(List<Phase> value) {
            phases = value;
            return this;
        }

        /** Sets {@link Header#inputs()}. */
        public Builder inputs(List<Input> value) {
            inputs = value;
            return this;
        }

        /** Sets {@link Header#recipe()}. */
        public Builder recipe(String value) {
            recipe = value;
            return this;
        }

        /** Sets {@link Header#notes()}. */
        public Builder notes(List<String> value) {
            notes = value;
            return this;
        }

        /** Sets {@link Header#memory()}. */
        public Builder memory(boolean value) {
            memory = value;
            return this;
        }

        /** Sets {@link Header#jdk()}. */
        public Builder jdk(boolean value) {
            jdk = value;
            return this;
        }

        /** Sets {@link Header#samples()}. */
        public Builder samples(long value) {
            samples = value;
            return this;
        }

        /** Sets {@link Header#scaledRuns()}. */
        public Builder scaledRuns(double value) {
            scaledRuns = value;
            return this;
        }

        /** Sets {@link Header#facts()}. */
        public Builder facts(Facts value) {
            facts = value;
            return this;
        }

        /** Sets {@link Header#oldCommandLine()}. */
        public Builder oldCommandLine(List<String> value) {
            oldCommandLine = value;
            return this;
        }

        /** Returns the header. */
        public Header build() {
            return new Header(
                    toolchain,
                    dialect,
                    producer,
                    start,
                    end,
                    runs,
                    command,
                    labels,
                    phases,
                    inputs,
                    recipe,
                    notes,
                    memory,
                    jdk,
                    samples,
                    scaledRuns,
                    facts,
                    oldCommandLine);
        }
    }
}
