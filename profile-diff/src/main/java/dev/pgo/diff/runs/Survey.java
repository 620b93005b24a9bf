package dev.pgo.diff.runs;

import dev.pgo.diff.internal.pool.Pool;
import dev.pgo.format.ProfileSource;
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
        if (sources.isEmpty()) {
            throw new IllegalArgumentException("there is no run");
        }
        List<Entry> runs = new ArrayList<>();
        Pool pool = new Pool();
        long emptyRuns = 0;
        for (ProfileSource source : sources) {
            Profile run = source.read();
            pool.add(source.name(), run);
            Entry entry = new Entry(source, run.header().start(), run.total());
            runs.add(entry);
            emptyRuns += entry.isEmpty() ? run.header().runs() : 0;
        }
        if (runs.stream().allMatch(run -> run.time() != null)) {
            runs.sort(Comparator.comparing(Entry::time));
        }
        Profile sum = pool.toProfile();
        // Figures per run must not be watered down by runs that counted nothing.
        long counted = Math.max(1, sum.header().runs() - emptyRuns);
        return new Survey(
                runs, sum.withHeader(sum.header().toBuilder().runs(counted).build()));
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
