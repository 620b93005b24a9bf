package dev.pgo.report.internal.section;

import dev.pgo.report.internal.document.Document;
import dev.pgo.report.internal.source.Sources;
import java.util.List;
import java.util.OptionalInt;

/**
 * How much of a result to show.
 *
 * @param top the length of each ranked list, or empty to leave that to the list
 * @param sources where to find source lines
 * @param all whether the full report is wanted, and not only its summary
 */
public record View(OptionalInt top, Sources sources, boolean all) {
    /** Returns the start of a ranked list: as much as the user asked for, or else its usual length. */
    public <T> List<T> first(List<T> ranked, int usual) {
        return ranked.subList(0, Math.min(ranked.size(), top.orElse(usual)));
    }

    /** Returns a ranked list whole, unless the user asked for less. */
    public <T> List<T> ranked(List<T> ranked) {
        return first(ranked, Integer.MAX_VALUE);
    }

    /** Returns a view for a list that is no ranking: a small {@code top} does not shorten it. */
    View atLeast(int usual) {
        return new View(OptionalInt.of(Math.max(usual, top.orElse(usual))), sources, all);
    }

    /** Says below the table that was just added how much of its list was left out, if any was. */
    public void more(Document into, List<?> ranked, int usual) {
        if (!first(ranked, usual).isEmpty()) {
            into.ranking(ranked.size() - first(ranked, usual).size());
        }
    }

    /** Returns a line of a method's source, or an empty string. */
    public String quote(String method, String source, int line) {
        return sources.line(method, source, line).replace('\t', ' ');
    }
}
