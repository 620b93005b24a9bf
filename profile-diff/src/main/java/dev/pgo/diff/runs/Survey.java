package dev.pgo.diff.runs;

import dev.pgo.diff.internal.projection.ArmOrder;
import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.Profile;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a first reading of a set of runs finds.
 *
 * @param runs in the order in which they began, or as given if one has no time
 * @param pooled their sum
 */
record Survey(List<Entry> runs, Profile pooled) {
    record Entry(ProfileSource source, @Nullable Instant time, double total) {
        boolean isEmpty() {
            return total == 0;
        }
    }

    static Survey of(List<ProfileSource> sources) {
        List<Entry> runs = new ArrayList<>();
        List<Header> empty = new ArrayList<>();
        Profile sum = ArmOrder.sum(sources, (source, run) -> {
            runs.add(new Entry(source, run.header().start(), run.total()));
            if (run.total() == 0) {
                empty.add(run.header());
            }
        });
        if (runs.stream().allMatch(run -> run.time() != null)) {
            runs.sort(Comparator.comparing(Entry::time));
        }
        // Figures per run must not be watered down by runs that counted nothing.
        Header header = sum.header();
        Header counted = empty.isEmpty()
                ? header
                : header.toBuilder()
                        .runs(Math.max(
                                1,
                                header.runs()
                                        - empty.stream().mapToLong(Header::runs).sum()))
                        .scaledRuns(Math.max(
                                0,
                                header.scaledRuns()
                                        - empty.stream()
                                                .mapToDouble(Header::runsWorth)
                                                .sum()))
                        .build();
        return new Survey(runs, sum.withHeader(counted));
    }

    List<ProfileSource> withCounts() {
        return runs.stream().filter(run -> !run.isEmpty()).map(Entry::source).toList();
    }

    List<String> emptyNames() {
        return runs.stream()
                .filter(Entry::isEmpty)
                .map(run -> run.source().name())
                .toList();
    }
}
