package dev.pgo.collector.internal.counts;

import dev.pgo.collector.internal.runtime.PgoHeap;
import dev.pgo.format.model.Skipped;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** What the agent could not measure, or may have disturbed. It goes into the profile, never to the host's streams. */
public final class Caveats {
    private static final String LIFT_LIMIT = "-XX:-DontCompileHugeMethods";
    private static final int MOST_NAMED = 5;

    private final Set<Skipped> skipped = new TreeSet<>();
    private final Set<String> notes = new TreeSet<>();
    private final Set<String> huge = new TreeSet<>();

    /** Records a method or class that is not measured. */
    public synchronized void skip(String name, String reason) {
        skipped.add(new Skipped(name, reason));
    }

    /** Records a sentence for the profile's header, once. */
    public synchronized void note(String note) {
        notes.add(note);
    }

    synchronized void grewHuge(String method) {
        huge.add(method);
    }

    synchronized List<Skipped> skipped() {
        return new ArrayList<>(skipped);
    }

    synchronized List<String> notes() {
        List<String> all = new ArrayList<>(notes);
        if (!huge.isEmpty() && JvmOptions.valueOf(LIFT_LIMIT) == null) {
            List<String> named = new ArrayList<>(huge).subList(0, Math.min(MOST_NAMED, huge.size()));
            String more = huge.size() > named.size() ? " and " + (huge.size() - named.size()) + " more" : "";
            all.add("Probes took " + String.join(", ", named) + more + " past 8,000 bytes, which HotSpot does not"
                    + " compile. The counts are exact but the run was slower: start the JVM with " + LIFT_LIMIT + ".");
        }
        if (PgoHeap.lostCounts()) {
            all.add("The heap was full when the agent needed counters, so some counts are off. Raise -Xmx.");
        }
        return all;
    }
}
