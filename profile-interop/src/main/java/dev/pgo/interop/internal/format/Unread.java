package dev.pgo.interop.internal.format;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The parts of a file that the profile model has no place for. They become notes in the header. */
public final class Unread {
    private final Set<String> parts = new TreeSet<>();

    /** Records a part, named without numbers, so that a merge of many files repeats no note. */
    public void add(String part) {
        parts.add(part);
    }

    public List<String> notes(String format) {
        List<String> notes = new ArrayList<>();
        for (String part : parts) {
            notes.add("Reading the " + format + " dropped " + part + ".");
        }
        return notes;
    }
}
