package dev.pgo.interop.internal.format;

import dev.pgo.format.model.Header;
import dev.pgo.format.model.Profile;
import dev.pgo.interop.internal.bytes.Text;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What a profile has and a written file does not, as phrases to follow the word "dropped". */
public final class Dropped {
    private record Kind(String noun, String rest) {}

    private final List<String> phrases = new ArrayList<>();
    private final Map<Kind, Long> tallies = new LinkedHashMap<>();

    /** Starts with what no other format holds. */
    public Dropped(Profile profile) {
        tally(profile.skipped().size(), "note", " on code that was not measured");
    }

    /** Starts with all that a format without a header or phases loses. */
    public static Dropped withHeader(Profile profile) {
        Dropped dropped = new Dropped(profile);
        Header header = profile.header();
        List<String> parts = new ArrayList<>();
        addIf(parts, header.start() != null, "time");
        addIf(parts, header.runs() != 1, "number of runs");
        addIf(parts, !header.command().isEmpty(), "command");
        addIf(parts, !header.labels().isEmpty(), "labels");
        addIf(parts, !header.inputs().isEmpty(), "list of merged inputs");
        addIf(parts, !header.notes().isEmpty(), "notes");
        if (!parts.isEmpty()) {
            dropped.add("the header's " + String.join(", ", parts));
        }
        if (header.phases().size() > 1) {
            dropped.add("the division into phases: their counts are added up");
        }
        return dropped;
    }

    /** Adds a phrase, unless it is there. */
    public void add(String phrase) {
        addIf(phrases, !phrases.contains(phrase), phrase);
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

    private static void addIf(List<String> list, boolean condition, String item) {
        if (condition) {
            list.add(item);
        }
    }
}
