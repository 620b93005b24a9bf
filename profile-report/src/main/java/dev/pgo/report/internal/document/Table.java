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

    /** Adds a column of figures. */
    public Table number(String title) {
        return column(title, Kind.NUMBER);
    }

    /** Adds a column of names. */
    public Table name(String title) {
        return column(title, Kind.NAME);
    }

    /** Adds a column of words. */
    public Table words(String title) {
        return column(title, Kind.WORDS);
    }

    /** Adds a column of source lines. */
    public Table quote(String title) {
        return column(title, Kind.QUOTE);
    }

    /** Adds a column like the last one, which a narrow layout puts below it. */
    public Table under(String title) {
        columns.add(new Column(title, columns.get(columns.size() - 1).kind(), true));
        return this;
    }

    private Table column(String title, Kind kind) {
        columns.add(new Column(title, kind, false));
        return this;
    }

    /** Adds a row: a {@link Cell} or a string for each column. */
    public Table row(Object... cells) {
        if (cells.length != columns.size()) {
            throw new IllegalArgumentException(cells.length + " cells for " + columns.size() + " columns");
        }
        List<Cell> row = new ArrayList<>(cells.length);
        for (Object cell : cells) {
            row.add(cell instanceof Cell given ? given : Cell.of((String) cell));
        }
        rows.add(row);
        return this;
    }

    /** Makes the rows the start of a ranking, of which so many more are left out. */
    void rank(int more) {
        leftOut = more;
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
