package dev.pgo.interop.internal.format;

import dev.pgo.format.model.Profile;
import dev.pgo.interop.internal.bytes.Text;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a profile has and a written file does not, as phrases to follow the word "dropped". Where a profile came from (its
 * time, runs, command, inputs and build ids) is not listed: that is lost every time, and would hide the real losses.
 */
public final class Dropped {
    private record Kind(String noun, String rest) {}

    private final Set<String> phrases = new LinkedHashSet<>();
    private final Map<Kind, Long> tallies = new LinkedHashMap<>();

    /** Starts with what no other format holds. */
    public Dropped(Profile profile) {
        tally(profile.skipped().size(), "name", " of code that was not measured");
    }

    /** Starts with what a format without labels or phases loses. */
    public static Dropped withHeader(Profile profile) {
        Dropped dropped = new Dropped(profile);
        if (!profile.header().labels().isEmpty()) {
            dropped.add(
                    "the labels " + String.join(", ", profile.header().labels().keySet()));
        }
        if (profile.header().phases().size() > 1) {
            dropped.add("the division into phases: their counts are added up");
        }
        return dropped;
    }

    /** Adds a phrase, unless it is there. */
    public void add(String phrase) {
        phrases.add(phrase);
    }

    /** Adds to the number in a phrase that reads NUMBER NOUNs REST. */
    public void tally(long count, String noun, String rest) {
        if (count != 0) {
            tallies.merge(new Kind(noun, rest), count, Long::sum);
        }
    }

    /** Returns a count for a format whose numbers are signed, and accounts for one that does not fit. */
    public long signed(long count) {
        if (count >= 0) {
            return count;
        }
        tally(1, "count", " in part: the format's largest is 2^63 - 1");
        return Long.MAX_VALUE;
    }

    public List<String> phrases() {
        List<String> all = new ArrayList<>(phrases);
        tallies.forEach((kind, count) -> all.add(Text.count(count, kind.noun) + kind.rest));
        return List.copyOf(all);
    }
}
