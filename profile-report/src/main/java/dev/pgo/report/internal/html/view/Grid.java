package dev.pgo.report.internal.html.view;

import dev.pgo.report.internal.document.Cell;
import dev.pgo.report.internal.document.Table;
import dev.pgo.report.internal.document.Table.Column;
import dev.pgo.report.internal.document.Table.Kind;
import dev.pgo.report.internal.document.Tone;
import dev.pgo.report.internal.html.data.PageText;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table as a page lays it out: names are short, and a method's line and source stand below it rather than beside it. */
public record Grid(List<Column> columns, List<List<Box>> rows) {
    private static final int LONGEST_NAME = 44;
    private static final int LONGEST_UNWRAPPED_WORDS = 20;

    /**
     * One cell.
     *
     * @param whole its longest form, if that is not what it shows
     * @param method the profile's name for the method that it names, if it names one
     * @param line the line of that method which the row is about, or null
     * @param group the class or package that it names, if it names one
     * @param below smaller lines under its text
     */
    public record Box(
            Kind kind,
            Tone tone,
            String text,
            @Nullable String whole,
            @Nullable String method,
            @Nullable Integer line,
            @Nullable String group,
            List<String> below) {
        /** Returns whether it is long enough to break over lines. */
        public boolean wraps() {
            return text.length() > (kind == Kind.WORDS ? LONGEST_UNWRAPPED_WORDS : LONGEST_NAME);
        }
    }

    /** Lays a table out. */
    public static Grid of(Table table) {
        List<Integer> used = table.usedColumns();
        int methods = used.stream()
                .filter(index -> table.rows().get(0).get(index).method() != null)
                .findFirst()
                .orElse(-1);
        List<Integer> stacked = used.stream()
                .filter(index -> methods >= 0 && goesBelowMethod(table.columns().get(index)))
                .toList();
        List<Integer> beside =
                used.stream().filter(index -> !stacked.contains(index)).toList();
        List<List<Box>> rows = new ArrayList<>();
        for (List<Cell> row : table.rows()) {
            List<String> below = stacked.stream()
                    .map(index -> PageText.of(row.get(index).form(1)))
                    .filter(text -> !text.isEmpty())
                    .toList();
            Integer line = row.stream()
                    .map(Cell::named)
                    .flatMap(named -> named instanceof Cell.OfLine place && place.line() > 0
                            ? Stream.of(place.line())
                            : Stream.empty())
                    .findFirst()
                    .orElse(null);
            rows.add(beside.stream()
                    .map(index -> box(
                            table.columns().get(index),
                            row.get(index),
                            index == methods ? line : null,
                            index == methods ? below : List.of()))
                    .toList());
        }
        return new Grid(beside.stream().map(table.columns()::get).toList(), rows);
    }

    /** Returns whether any column has a title. */
    public boolean hasTitles() {
        return columns.stream().anyMatch(column -> !column.title().isEmpty());
    }

    private static boolean goesBelowMethod(Column column) {
        return column.kind() == Kind.QUOTE || (column.kind() == Kind.NAME && column.under());
    }

    private static Box box(Column column, Cell cell, @Nullable Integer line, List<String> below) {
        String whole = PageText.of(cell.form(0));
        String text = PageText.of(cell.form(cell.form(1).length() > LONGEST_NAME ? 2 : 1));
        return new Box(
                column.kind(),
                cell.tone(),
                text,
                text.equals(whole) ? null : whole,
                cell.method(),
                line,
                cell.named() instanceof Cell.OfGroup group ? group.name() : null,
                below);
    }
}
