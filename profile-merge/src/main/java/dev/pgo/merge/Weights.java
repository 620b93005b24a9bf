package dev.pgo.merge;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.function.ToDoubleFunction;

/**
 * Works out each input's factors. Sampled histograms follow the same rules as counts, with runs in the place of totals:
 * scaling a short run up must not multiply the few samples that it took.
 */
final class Weights {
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

    /** Gives each day its share of the mean of the days' totals. Every day must have counts. */
    static List<Part> blend(List<Part> parts, double halfLife) {
        NavigableMap<LocalDate, List<Part>> days = Window.byDay(parts);
        double meanTotal = sum(parts, Part::scaledTotal) / days.size();
        double meanRuns = sum(parts, Part::scaledRuns) / days.size();
        // Ages count from the newest day with data. That gives the shares of any later origin, without underflow.
        long newest = days.lastKey().toEpochDay();
        ToDoubleFunction<LocalDate> decay = day -> StrictMath.pow(0.5, (double) (newest - day.toEpochDay()) / halfLife);
        double allDecays = sum(days.keySet(), decay);
        List<Part> scaled = new ArrayList<>();
        days.forEach((day, own) -> {
            double share = decay.applyAsDouble(day) / allDecays;
            double counts = share * meanTotal / sum(own, Part::scaledTotal);
            double samples = share * meanRuns / sum(own, Part::scaledRuns);
            own.forEach(part -> scaled.add(part.scaled(counts, samples)));
        });
        return scaled;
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
