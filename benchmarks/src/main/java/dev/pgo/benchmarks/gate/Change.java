package dev.pgo.benchmarks.gate;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/**
 * One pull request, as {@code changes.txt} gives it.
 *
 * @param culprit the method that a report should name first, or empty
 * @param file the library's file that is edited, or empty for the program's own
 * @param edits each text to replace, with what replaces it
 */
record Change(Kind kind, String program, String culprit, String title, String file, Map<String, String> edits) {
    enum Kind {
        /** It adds work, and must fail. */
        REGRESSION,
        /** It may be slower, by means that work cannot see. */
        UNSEEN,
        /** It must pass. */
        HARMLESS,
        /** A patch release of the library, which must pass. */
        UPGRADE
    }

    static List<Change> all() throws IOException {
        List<Change> changes = new ArrayList<>();
        for (String text : resource("changes.txt").split("\\R= ", -1)) {
            if (!text.startsWith("#")) {
                changes.add(parse(text.lines().toList()));
            }
        }
        return changes;
    }

    static String resource(String name) throws IOException {
        try (InputStream in = Change.class.getResourceAsStream(name)) {
            return new String(Objects.requireNonNull(in, name).readAllBytes(), StandardCharsets.UTF_8);
        }
    }

    private static Change parse(List<String> lines) {
        String[] head = lines.get(0).split(" *\\| *", -1);
        Map<String, String> edits = new LinkedHashMap<>();
        String file = "";
        String old = "";
        for (String line : lines) {
            if (line.startsWith("@ ")) {
                file = line.substring(2);
            } else if (line.startsWith("- ")) {
                old = line.substring(2);
            } else if (line.startsWith("+ ")) {
                edits.merge(old, line.substring(2), (first, next) -> first + "\n" + next);
            }
        }
        return new Change(Kind.valueOf(head[0].toUpperCase(Locale.ROOT)), head[1], head[2], head[3], file, edits);
    }

    /** Returns the change that leaves a program as it is. */
    static Change none(String program) {
        return new Change(Kind.HARMLESS, program, "", "base", "", Map.of());
    }

    String apply(String source) {
        String edited = source;
        for (Map.Entry<String, String> edit : edits.entrySet()) {
            if (!edited.contains(edit.getKey())) {
                throw new IllegalStateException(title + ": nothing reads " + edit.getKey());
            }
            edited = edited.replace(edit.getKey(), edit.getValue());
        }
        return edited;
    }
}
