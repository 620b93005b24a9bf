package dev.pgo.report.internal.section;

import dev.pgo.report.internal.document.Table;
import dev.pgo.report.internal.source.Sources;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.BiConsumer;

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

    /** Returns a table of the {@link #first} items of a ranked list, which says how many more there are. */
    public <T> Table table(List<T> ranked, int usual, BiConsumer<T, Table.Row> fill) {
        Table table = new Table();
        for (T item : first(ranked, usual)) {
            fill.accept(item, table.row());
        }
        return table.ranked(leftOut(ranked, usual));
    }

    /** Returns how many items of a ranked list come after the {@link #first}. */
    int leftOut(List<?> ranked, int usual) {
        return Math.max(0, ranked.size() - top.orElse(usual));
    }

    /** Returns a line of a method's source, or an empty string. */
    public String quote(String method, String source, int line) {
        return sources.line(method, source, line).replace('\t', ' ');
    }
}
