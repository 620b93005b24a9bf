package dev.pgo.report.internal.text;

import dev.pgo.report.internal.document.Cell;
import dev.pgo.report.internal.document.Table.Kind;
import dev.pgo.report.internal.words.SafeText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One column on the screen. Each of its rows is a stack of cells, usually of one. */
final class TextColumn {
    private static final int NARROWEST = 8;
    private static final int READABLE = 18;
    private static final int MOST_LINES = 2;

    private final Kind kind;
    private final List<List<Cell>> stacks = new ArrayList<>();
    private final Map<String, Set<String>> byCut = new HashMap<>();
    private int form;
    private int width;

    TextColumn(Kind kind) {
        this.kind = kind;
    }

    void add(int row, Cell cell) {
        while (stacks.size() <= row) {
            stacks.add(new ArrayList<>());
        }
        if (!cell.form(0).isEmpty()) {
            stacks.get(row).add(cell);
        }
    }

    /** Becomes as wide as one form of its cells needs, up to a limit that does not bind figures. */
    void takeForm(int index, int limit) {
        form = index;
        width = 0;
        for (List<Cell> stack : stacks) {
            for (Cell cell : stack) {
                width = Math.max(width, Widths.of(SafeText.line(cell.form(form))));
            }
        }
        width = kind == Kind.NUMBER ? width : Math.min(width, limit);
    }

    int width() {
        return width;
    }

    /** Returns how readily it gives up space; 0 if it cannot. Wrapping loses nothing, so words yield before names. */
    int slack() {
        if (kind == Kind.NUMBER || width <= NARROWEST) {
            return 0;
        }
        return kind == Kind.WORDS && width > READABLE ? 2 * width : width;
    }

    /** Returns whether some name is too wide for the column in all its forms. */
    boolean cuts() {
        for (List<Cell> stack : stacks) {
            for (Cell cell : stack) {
                if (kind == Kind.NAME && Widths.of(SafeText.line(cell.form(Integer.MAX_VALUE))) > width) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Returns a row's words if the column would break one, or wrap them too often to read; otherwise none. */
    List<Cell> cramped(int row) {
        for (Cell cell : kind == Kind.WORDS ? stacks.get(row) : List.<Cell>of()) {
            String text = SafeText.line(cell.form(Integer.MAX_VALUE));
            if (Widths.ofWidestWord(text) > width || Widths.wrap(text, width).size() > MOST_LINES) {
                return stacks.get(row);
            }
        }
        return List.of();
    }

    boolean isWords() {
        return kind == Kind.WORDS;
    }

    List<Cell> cells(int row) {
        return stacks.get(row);
    }

    /** Returns whether cutting makes two different names look the same. They are then written out over several lines. */
    private boolean isShared(String cut) {
        if (byCut.isEmpty()) {
            stacks.stream().flatMap(List::stream).forEach(cell -> {
                String text = SafeText.line(cell.form(Integer.MAX_VALUE));
                byCut.computeIfAbsent(Widths.shorten(text, width), key -> new HashSet<>())
                        .add(text);
            });
        }
        return byCut.getOrDefault(cut, Set.of()).size() > 1;
    }

    void narrow() {
        width--;
    }

    /** Returns a row's lines, each padded to the column's width. */
    List<String> lines(int row, Colours colours) {
        List<String> lines = new ArrayList<>();
        for (Cell cell : stacks.get(row)) {
            // Only a cell that needs its last form takes it.
            int first = Math.min(form, 1);
            String text = SafeText.line(cell.form(first));
            for (int next = first + 1; next < cell.forms().size() && Widths.of(text) > width; next++) {
                text = SafeText.line(cell.form(next));
            }
            String cut = Widths.shorten(text, width);
            boolean whole = kind == Kind.WORDS || (!cut.equals(text) && isShared(cut));
            for (String line : whole ? Widths.wrap(text, width) : List.of(cut)) {
                String padding = " ".repeat(width - Widths.of(line));
                String painted = colours.paint(line, cell.tone());
                lines.add(kind == Kind.NUMBER ? padding + painted : painted + padding);
            }
        }
        return lines;
    }
}
