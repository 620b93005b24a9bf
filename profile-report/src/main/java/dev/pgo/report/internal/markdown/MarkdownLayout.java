package dev.pgo.report.internal.markdown;

import dev.pgo.report.internal.document.Cell;
import dev.pgo.report.internal.document.Document;
import dev.pgo.report.internal.document.Table;
import dev.pgo.report.internal.document.Table.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Lays a document out as Markdown that fits a pull-request comment, whatever the profile holds. */
public final class MarkdownLayout {
    /** GitHub refuses a comment of more than 65,536 characters. The rest is left for what a script adds. */
    private static final int LIMIT = 60_000;

    private static final int LONGEST_NAME = 60;
    private static final int LONGEST_CELL = 300;
    private static final int LONGEST_SENTENCE = 2_000;

    private MarkdownLayout() {}

    /** Returns the document's lines, without line ends. */
    public static List<String> lines(Document document) {
        return withinLimit(lines(document.parts()));
    }

    /** Returns the same with the details folded away, since the reader of a comment cannot ask for them. */
    public static List<String> folded(Document document) {
        List<Document.Part> parts = document.parts();
        List<String> lines = lines(parts.subList(0, document.summaryParts()));
        if (document.summaryParts() < parts.size()) {
            lines.addAll(List.of("", "<details><summary>The full report</summary>", ""));
            lines.addAll(lines(parts.subList(document.summaryParts(), parts.size())));
            lines.addAll(List.of("", "</details>"));
        }
        return withinLimit(lines);
    }

    private static List<String> lines(List<Document.Part> parts) {
        List<String> lines = new ArrayList<>();
        for (Document.Part part : parts) {
            if (!lines.isEmpty()) {
                lines.add("");
            }
            if (part instanceof Document.Verdict verdict) {
                lines.add("**" + sentence(verdict.text()) + "**");
            } else if (part instanceof Document.Heading heading) {
                lines.add("#### " + sentence(heading.text()));
            } else if (part instanceof Document.Sentence sentence) {
                lines.add(MarkdownText.paragraph(cut(sentence.text(), LONGEST_SENTENCE)));
            } else if (part instanceof Document.Closing closing) {
                lines.add(MarkdownText.paragraph(cut(closing.text(), LONGEST_SENTENCE)));
            } else if (part instanceof Document.Command command) {
                lines.add(MarkdownText.code(cut(command.text(), LONGEST_SENTENCE)));
            } else {
                table((Table) part, lines);
            }
        }
        return lines;
    }

    private static void table(Table table, List<String> lines) {
        List<Integer> used = table.usedColumns();
        StringJoiner titles = row();
        StringJoiner rule = row();
        for (int index : used) {
            Table.Column column = table.columns().get(index);
            titles.add(MarkdownText.plain(column.title()));
            rule.add(column.kind() == Kind.NUMBER ? "--:" : ":--");
        }
        lines.add(titles.toString());
        lines.add(rule.toString());
        for (List<Cell> cells : table.rows()) {
            StringJoiner row = row();
            for (int index : used) {
                row.add(cell(cells.get(index), table.columns().get(index).kind()));
            }
            lines.add(row.toString());
        }
        if (!table.more().isEmpty()) {
            lines.addAll(List.of("", MarkdownText.paragraph(table.more())));
        }
    }

    private static StringJoiner row() {
        return new StringJoiner(" | ", "| ", " |");
    }

    private static String cell(Cell cell, Kind kind) {
        if (kind == Kind.NUMBER || kind == Kind.WORDS) {
            return MarkdownText.plain(cut(cell.form(0), LONGEST_CELL));
        }
        int form = 0;
        while (form < cell.forms().size() - 1 && cell.form(form).length() > LONGEST_NAME) {
            form++;
        }
        return MarkdownText.code(cut(cell.form(form), LONGEST_CELL));
    }

    private static String sentence(String text) {
        return MarkdownText.plain(cut(text, LONGEST_SENTENCE));
    }

    private static String cut(String text, int longest) {
        if (text.codePointCount(0, text.length()) <= longest) {
            return text;
        }
        return text.substring(0, text.offsetByCodePoints(0, longest)) + "...";
    }

    private static List<String> withinLimit(List<String> lines) {
        int size = 0;
        for (int i = 0; i < lines.size(); i++) {
            size += lines.get(i).length() + 1;
            if (size > LIMIT) {
                List<String> kept = new ArrayList<>(lines.subList(0, i));
                kept.add("");
                kept.add("The rest is left out to fit a comment. `--format json` has everything.");
                return kept;
            }
        }
        return lines;
    }
}
