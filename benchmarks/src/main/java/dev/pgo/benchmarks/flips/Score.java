package dev.pgo.benchmarks.flips;

import dev.pgo.diff.decisions.Flip;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Precision and recall of one kind of flip, over the pairs of one program's inputs. */
final class Score {
    private final boolean withThin;
    private int flips;
    private int right;
    private int real;
    private int found;

    Score(boolean withThin) {
        this.withThin = withThin;
    }

    /** A difference in the logs, and the keys of the flips that would have foretold it. */
    record Real(Set<String> keys, boolean matters) {}

    /** Counts each key and each difference once. */
    void add(List<Flip> all, Function<Flip, String> key, Collection<Real> differences) {
        Set<String> counted = all.stream()
                .filter(flip -> withThin ? !flip.cold() : flip.matters())
                .map(key)
                .collect(Collectors.toSet());
        flips += counted.size();
        right += (int) counted.stream()
                .filter(flip -> differences.stream().anyMatch(seen -> seen.keys.contains(flip)))
                .count();
        for (Real seen : Set.copyOf(differences)) {
            if (seen.matters) {
                real++;
                found += Collections.disjoint(seen.keys, counted) ? 0 : 1;
            }
        }
    }

    /** Returns the cells of a table's row. */
    String cells() {
        return String.join(" | ", part(right, flips), part(found, real));
    }

    private static String part(int some, int all) {
        return all == 0 ? "none" : String.format(Locale.ROOT, "%.0f%% of %d", 100.0 * some / all, all);
    }
}
