package dev.pgo.benchmarks.flips;

import dev.pgo.diff.result.Flip;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Precision and recall of one kind of flip, over the pairs of one program's inputs. */
final class Score {
    private int flips;
    private int right;
    private int real;
    private int found;
    private int foundWithThin;

    /** A difference in the logs, and the keys of the flips that would have foretold it. */
    record Real(Set<String> keys, boolean matters) {}

    /** Counts each key and each difference once. */
    void add(List<Flip> all, Function<Flip, String> key, Collection<Real> differences) {
        Set<String> listed = all.stream().map(key).collect(Collectors.toSet());
        Set<String> sure = all.stream().filter(Flip::matters).map(key).collect(Collectors.toSet());
        flips += sure.size();
        right += (int) sure.stream()
                .filter(flip -> differences.stream().anyMatch(seen -> seen.keys.contains(flip)))
                .count();
        for (Real seen : Set.copyOf(differences)) {
            if (seen.matters) {
                real++;
                found += Collections.disjoint(seen.keys, sure) ? 0 : 1;
                foundWithThin += Collections.disjoint(seen.keys, listed) ? 0 : 1;
            }
        }
    }

    /** Returns the cells of a table's row. */
    String cells() {
        return String.join(" | ", part(right, flips), part(found, real), part(foundWithThin, real));
    }

    private static String part(int some, int all) {
        return all == 0 ? "none" : String.format(Locale.ROOT, "%.0f%% of %d", 100.0 * some / all, all);
    }
}
