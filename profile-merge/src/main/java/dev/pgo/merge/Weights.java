package dev.pgo.merge;

import dev.pgo.diff.internal.programs.Program;
import dev.pgo.format.model.Toolchain;
import dev.pgo.format.model.Toolchain.Trait;
import dev.pgo.merge.internal.WholeFactors;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Works out each input's factors. Sampled histograms follow the same rules as counts, with runs in the place of totals:
 * scaling a short run up must not multiply the few samples that it took.
 */
final class Weights {
    // The mean errors that whole factors may have. Weights that the user typed are kept more closely.
    static final double SUM_ERROR = 0.005;
    static final double BLEND_ERROR = 0.05;

    private Weights() {}

    /** Scales each part to the mean total of those that have counts. */
    static List<Part> normalize(List<Part> parts) {
        List<Part> counted = parts.stream().filter(part -> part.total() > 0).toList();
        double meanTotal = sum(counted, Part::total) / counted.size();
        double meanRuns = sum(counted, Weights::runs) / counted.size();
        List<Part> scaled = new ArrayList<>();
        for (Part part : parts) {
            scaled.add(part.total() > 0 ? part.scaled(meanTotal / part.total(), meanRuns / runs(part)) : part);
        }
        return scaled;
    }

    /**
     * Gives each day its share of the mean of the days' totals. Every day must have counts.
     *
     * <p>A day on which a program has no file is taken with that program's usual counts, or the other programs would fill
     * its share. The days that have the program then make up for it.
     *
     * @param earlier inputs from before the window, which also show how large the programs usually are
     */
    static List<Part> blend(List<Part> parts, List<Part> earlier, Function<Part, Program> programOf, double halfLife) {
        NavigableMap<LocalDate, List<Part>> days = Window.byDay(parts);
        Attendance attendance = new Attendance(
                Window.byDay(Stream.concat(earlier.stream(), parts.stream()).toList()), programOf);
        ToDoubleFunction<LocalDate> total =
                day -> sum(days.getOrDefault(day, List.of()), Part::scaledTotal) / attendance.partPresent(day);
        double meanTotal = sum(days.keySet(), total) / days.size();
        double meanRuns = sum(parts, Part::scaledRuns) / days.size();
        // Ages count from the newest day with data. That gives the shares of any later origin, without underflow.
        long newest = days.lastKey().toEpochDay();
        ToDoubleFunction<LocalDate> decay = day ->
                !days.containsKey(day) ? 0 : StrictMath.pow(0.5, (double) (newest - day.toEpochDay()) / halfLife);
        double allDecays = sum(days.keySet(), decay);

        List<Part> scaled = new ArrayList<>();
        days.forEach((day, own) -> {
            double share = decay.applyAsDouble(day) / allDecays;
            double counts = share * meanTotal / total.applyAsDouble(day);
            double samples = share * meanRuns / sum(own, Part::scaledRuns);
            for (Part part : own) {
                double makeUp = attendance.makeUp(programOf.apply(part), decay);
                scaled.add(part.scaled(counts * makeUp, samples * makeUp));
            }
        });
        scaled.sort(null);
        return scaled;
    }

    /** Makes the factors whole numbers, in proportion within a mean error, for a compiler that refuses rounded counts. */
    static List<Part> whole(List<Part> parts, Toolchain toolchain, double error) {
        if (!toolchain.has(Trait.WHOLE_MULTIPLES)) {
            return parts;
        }
        double[] whole = WholeFactors.inProportion(
                parts.stream().mapToDouble(Part::countFactor).toArray(),
                parts.stream().mapToDouble(Part::scaledTotal).toArray(),
                error);
        return IntStream.range(0, whole.length)
                .mapToObj(i -> parts.get(i).withFactors(whole[i], whole[i]))
                .toList();
    }

    // Not DoubleStream.sum, whose compensation differs between JDKs.
    static <T> double sum(Iterable<T> items, ToDoubleFunction<T> value) {
        double sum = 0;
        for (T item : items) {
            sum += value.applyAsDouble(item);
        }
        return sum;
    }

    private static double runs(Part part) {
        return (double) Math.max(1, part.runs());
    }
}
