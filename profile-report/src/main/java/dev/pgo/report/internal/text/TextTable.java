package dev.pgo.report.internal.text;

import dev.pgo.report.internal.document.Cell;
import dev.pgo.report.internal.document.Table;
import dev.pgo.report.internal.document.Table.Kind;
import dev.pgo.report.internal.document.Tone;
import dev.pgo.report.internal.words.SafeText;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Aligns a table within a width. When space is short, columns first take their second form, and then the widest give
 * way: names are shortened and words wrap. If a name would then be cut, columns take their third form too. Figures are never cut.
 * Words that are cramped in the last column, or whose room a name needs, go below their row, where they have the whole width.
 */
final class TextTable {
    private static final String GAP = "  ";
    private static final String QUOTE = "         | ";
    private static final String BELOW = "         ";
    private static final int LEAST_GAIN = 10;

    private final int width;
    private final List<TextColumn> columns = new ArrayList<>();
    /** One for each row, the first of which holds the titles. */
    private final List<String> quotes = new ArrayList<>(List.of(""));
    /** The last column, if names needed its room. */
    private @Nullable TextColumn dropped;

    TextTable(Table table, int width) {
        this.width = width;
        for (int row = 0; row < table.rows().size(); row++) {
            quotes.add("");
        }
        for (int index : table.usedColumns()) {
            add(table, index);
        }
        fit(1);
        if (cuts()) {
            fit(2);
        }
        if (cuts() && columns.size() > 1 && columns.get(columns.size() - 1).isWords()) {
            dropped = columns.remove(columns.size() - 1);
            fit(1);
            if (cuts()) {
                fit(2);
            }
        }
    }

    private boolean cuts() {
        for (TextColumn column : columns) {
            if (column.cuts()) {
                return true;
            }
        }
        return false;
    }

    private void add(Table table, int index) {
        Table.Column column = table.columns().get(index);
        List<List<Cell>> rows = table.rows();
        if (column.kind() == Kind.QUOTE) {
            for (int row = 0; row < rows.size(); row++) {
                quotes.set(row + 1, rows.get(row).get(index).form(0));
            }
            return;
        }
        if (!column.under()) {
            columns.add(new TextColumn(column.kind()));
        }
        TextColumn last = columns.get(columns.size() - 1);
        // Stacked words may wrap, so each cell starts with its title to show where it begins.
        boolean stacked = column.under()
                || (index + 1 < table.columns().size()
                        && table.columns().get(index + 1).under());
        boolean labelled = stacked && column.kind() == Kind.WORDS;
        last.add(0, Cell.of(labelled || column.under() ? "" : column.title()).in(Tone.QUIET));
        for (int row = 0; row < rows.size(); row++) {
            Cell cell = rows.get(row).get(index);
            last.add(row + 1, labelled ? cell.after(column.title() + ": ") : cell);
        }
    }

    private void fit(int shortestForm) {
        for (TextColumn column : columns) {
            column.takeForm(0, width);
        }
        for (int form = 1; form <= shortestForm; form++) {
            for (TextColumn column : columns) {
                if (excess() > 0) {
                    column.takeForm(form, width);
                }
            }
        }
        for (int excess = excess(); excess > 0; excess--) {
            TextColumn readiest = columns.get(0);
            for (TextColumn column : columns) {
                readiest = column.slack() > readiest.slack() ? column : readiest;
            }
            if (readiest.slack() > 0) {
                readiest.narrow();
            }
        }
    }

    private int excess() {
        int total = 0;
        for (TextColumn column : columns) {
            total += GAP.length() + column.width();
        }
        return total - width;
    }

    /** Returns the table's lines, each indented. */
    List<String> lines(Colours colours) {
        List<String> lines = new ArrayList<>();
        for (int row = 0; row < quotes.size() && !columns.isEmpty(); row++) {
            List<List<String>> cells = new ArrayList<>();
            int height = 0;
            TextColumn last = columns.get(columns.size() - 1);
            List<Cell> below = dropped == null && last.width() < width - BELOW.length() - LEAST_GAIN
                    ? last.cramped(row)
                    : List.of();
            for (TextColumn column : columns) {
                List<String> cell = column.equals(last) && !below.isEmpty() ? List.of() : column.lines(row, colours);
                cells.add(cell);
                height = Math.max(height, cell.size());
            }
            for (int depth = 0; depth < height; depth++) {
                StringBuilder line = new StringBuilder();
                for (int i = 0; i < columns.size(); i++) {
                    List<String> cell = cells.get(i);
                    line.append(GAP)
                            .append(
                                    depth < cell.size()
                                            ? cell.get(depth)
                                            : " ".repeat(columns.get(i).width()));
                }
                lines.add(line.toString().stripTrailing());
            }
            for (Cell cell : dropped == null || row == 0 ? below : dropped.cells(row)) {
                for (String line : Widths.wrap(SafeText.line(cell.form(1)), width - BELOW.length())) {
                    lines.add(BELOW + colours.paint(line, cell.tone()));
                }
            }
            if (!quotes.get(row).isEmpty()) {
                String quote = Widths.shorten(SafeText.line(quotes.get(row)), width - QUOTE.length());
                lines.add(colours.paint(QUOTE + quote, Tone.QUIET));
            }
        }
        return lines;
    }
}
