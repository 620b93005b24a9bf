package dev.pgo.report.internal.document;

import dev.pgo.report.internal.words.Numbers;
import java.util.ArrayList;
import java.util.List;

/** Rows under named columns. A column whose cells are all empty is left out when the table is laid out. */
public final class Table implements Document.Part {
    /** What a column holds, which decides how it is aligned and what it does when space is short. */
    public enum Kind {
        /** Right-aligned, and never shortened. */
        NUMBER,
        /** A name from the user's program or files, which is shortened. */
        NAME,
        /** Words, which wrap. */
        WORDS,
        /** A line of source, which a narrow layout puts on a line of its own. */
        QUOTE
    }

    /**
     * A column's title and kind.
     *
     * @param under whether a narrow layout puts its cells below those of the column before
     */
    public record Column(String title, Kind kind, boolean under) {}

    private final List<Column> columns = new ArrayList<>();
    private final List<List<Cell>> rows = new ArrayList<>();
    private int leftOut = -1;

    /** One row, which is filled from left to right. A cell is a {@link Cell} or a string. The first row sets the columns. */
    public final class Row {
        private final List<Cell> cells = new ArrayList<>();

        private Row() {
            rows.add(cells);
        }

        /** Adds a figure. */
        public Row number(String title, Object cell) {
            return add(new Column(title, Kind.NUMBER, false), cell);
        }

        /** Adds a name. */
        public Row name(String title, Object cell) {
            return add(new Column(title, Kind.NAME, false), cell);
        }

        /** Adds words. */
        public Row words(String title, Object cell) {
            return add(new Column(title, Kind.WORDS, false), cell);
        }

        /** Adds a cell of the same kind as the last, which a narrow layout puts below it. */
        public Row under(String title, Object cell) {
            return add(new Column(title, columns.get(cells.size() - 1).kind(), true), cell);
        }

        /** Adds the method that the row is about. */
        public Row method(String name) {
            return name("Method", Cell.method(name));
        }

        /** Adds a place in the source. */
        public Row line(String source, int line) {
            return name("Line", Cell.place(source, line));
        }

        /** Adds a line of source. */
        public Row quote(String text) {
            return add(new Column("Source", Kind.QUOTE, false), text);
        }

        private Row add(Column column, Object cell) {
            if (rows.size() == 1) {
                columns.add(column);
            }
            cells.add(cell instanceof Cell given ? given : Cell.of((String) cell));
            return this;
        }
    }

    /** Adds a row. */
    public Row row() {
        return new Row();
    }

    /** Makes the rows the start of a ranking, of which so many more are left out. */
    public Table ranked(int more) {
        leftOut = more;
        return this;
    }

    /** Returns the line that goes below a ranking which is not whole; otherwise an empty string. */
    public String more() {
        return leftOut > 0 ? Numbers.count(leftOut) + " more; --top N lists more." : "";
    }

    /** Returns a ranking with at most so many rows, and any other table as it is. */
    Table atMost(int most) {
        if (leftOut < 0 || rows.size() <= most) {
            return this;
        }
        Table shorter = new Table();
        shorter.columns.addAll(columns);
        shorter.rows.addAll(rows.subList(0, most));
        shorter.leftOut = leftOut + rows.size() - most;
        return shorter;
    }

    /** Returns the columns. */
    public List<Column> columns() {
        return columns;
    }

    /** Returns the rows. */
    public List<List<Cell>> rows() {
        return rows;
    }

    /** Returns the indices of the columns in which some cell has text. */
    public List<Integer> usedColumns() {
        List<Integer> used = new ArrayList<>();
        for (int column = 0; column < columns.size(); column++) {
            for (List<Cell> row : rows) {
                if (!row.get(column).form(0).isEmpty()) {
                    used.add(column);
                    break;
                }
            }
        }
        return used;
    }
}
