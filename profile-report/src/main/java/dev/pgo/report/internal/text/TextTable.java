package dev.pgo.report.internal.text;

import dev.pgo.report.internal.document.Cell;
import dev.pgo.report.internal.document.Table;
import dev.pgo.report.internal.document.Table.Kind;
import dev.pgo.report.internal.document.Tone;
import dev.pgo.report.internal.words.SafeText;
import java.util.ArrayList;
import java.util.List;

/**
 * Aligns a table within a width. When space is short, columns of names first take their second form, and then the
 * widest columns give way: names are shortened and words wrap. Figures are never cut.
 */
final class TextTable {
    private static final String GAP = "  ";
    private static final int NARROWEST = 8;

    private static final class Column {
        final Kind kind;
        final List<Cell> cells = new ArrayList<>();
        int form;
        int width;

        Column(Kind kind) {
            this.kind = kind;
        }

        void takeForm(int index) {
            form = index;
            width = 0;
            for (Cell cell : cells) {
                width = Math.max(width, Widths.of(SafeText.line(cell.form(form))));
            }
        }

        List<String> lines(int row) {
            Cell cell = cells.get(row);
            String text = SafeText.line(cell.form(form));
            for (int next = form + 1; next < cell.forms().size() && Widths.of(text) > width; next++) {
                text = SafeText.line(cell.form(next));
            }
            return kind == Kind.WORDS ? Widths.wrap(text, width) : List.of(Widths.shorten(text, width));
        }
    }

    private final List<Column> columns = new ArrayList<>();

    TextTable(Table table, int width) {
        for (int index : table.usedColumns()) {
            Column column = new Column(table.columns().get(index).kind());
            if (table.hasTitles()) {
                column.cells.add(Cell.of(table.columns().get(index).title()).in(Tone.QUIET));
            }
            for (List<Cell> row : table.rows()) {
                column.cells.add(row.get(index));
            }
            column.takeForm(0);
            column.width = Math.min(column.width, column.kind == Kind.NUMBER ? Integer.MAX_VALUE : width);
            columns.add(column);
        }
        fit(width);
    }

    private void fit(int width) {
        for (Column column : columns) {
            if (excess(width) > 0 && column.kind != Kind.NUMBER) {
                column.takeForm(1);
                column.width = Math.min(column.width, width);
            }
        }
        for (int excess = excess(width); excess > 0; excess--) {
            Column widest = null;
            for (Column column : columns) {
                boolean yields = column.kind != Kind.NUMBER && column.width > NARROWEST;
                if (yields && (widest == null || slack(column) > slack(widest))) {
                    widest = column;
                }
            }
            if (widest == null) {
                return;
            }
            widest.width--;
        }
    }

    // Wrapping loses nothing and shortening does, so words give way sooner than names.
    private static int slack(Column column) {
        return column.width * (column.kind == Kind.WORDS ? 4 : 3);
    }

    private int excess(int width) {
        int total = 0;
        for (Column column : columns) {
            total += GAP.length() + column.width;
        }
        return total - width;
    }

    /** Returns the table's lines, each indented. */
    List<String> lines(Colours colours) {
        List<String> lines = new ArrayList<>();
        int rows = columns.isEmpty() ? 0 : columns.get(0).cells.size();
        for (int row = 0; row < rows; row++) {
            List<List<String>> cells = new ArrayList<>();
            int height = 1;
            for (Column column : columns) {
                List<String> cell = column.lines(row);
                cells.add(cell);
                height = Math.max(height, cell.size());
            }
            for (int depth = 0; depth < height; depth++) {
                StringBuilder line = new StringBuilder();
                for (int i = 0; i < columns.size(); i++) {
                    Column column = columns.get(i);
                    String text = depth < cells.get(i).size() ? cells.get(i).get(depth) : "";
                    String padding = " ".repeat(column.width - Widths.of(text));
                    String painted = colours.paint(text, column.cells.get(row).tone());
                    line.append(GAP).append(column.kind == Kind.NUMBER ? padding + painted : painted + padding);
                }
                lines.add(line.toString().stripTrailing());
            }
        }
        return lines;
    }
}
