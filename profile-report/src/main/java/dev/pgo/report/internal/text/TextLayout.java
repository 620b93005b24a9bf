package dev.pgo.report.internal.text;

import dev.pgo.report.internal.document.Document;
import dev.pgo.report.internal.document.Table;
import dev.pgo.report.internal.document.Tone;
import dev.pgo.report.internal.words.SafeText;
import java.util.ArrayList;
import java.util.List;

/** Lays a document out as lines that fit a terminal's width. */
public final class TextLayout {
    private static final int NARROWEST = 20;
    private static final int MOST_ROWS = 10;
    private static final String INDENT = "  ";

    private final int width;
    private final Colours colours;

    /** Makes a layout for so many columns, with or without colour. */
    public TextLayout(int width, boolean colour) {
        this.width = Math.max(NARROWEST, width);
        this.colours = new Colours(colour);
    }

    /** Returns the document's lines, without line ends. */
    public List<String> lines(Document document) {
        List<String> lines = new ArrayList<>();
        String indent = "";
        Document.Part previous = null;
        for (Document.Part part : document.parts()) {
            boolean opens = part instanceof Document.Heading
                    || (part instanceof Table && !(previous instanceof Document.Heading));
            if (opens && previous != null) {
                lines.add("");
            }
            if (part instanceof Document.Verdict verdict) {
                addBold(verdict.text(), verdict.tone(), lines);
            } else if (part instanceof Document.Heading heading) {
                addBold(heading.text(), Tone.PLAIN, lines);
                indent = INDENT;
            } else if (part instanceof Document.Sentence sentence) {
                for (String line : Widths.wrap(SafeText.line(sentence.text()), width - indent.length())) {
                    lines.add(indent + colours.paint(line, sentence.tone()));
                }
            } else if (part instanceof Document.Closing closing) {
                if (!indent.isEmpty() && !(previous instanceof Document.Command)) {
                    lines.add("");
                }
                indent = "";
                Widths.wrap(SafeText.line(closing.text()), width)
                        .forEach(line -> lines.add(colours.paint(line, Tone.QUIET)));
            } else if (part instanceof Document.Command command) {
                lines.add(indent + INDENT + SafeText.line(command.text()));
            } else if (part instanceof Table table) {
                lines.addAll(new TextTable(table, width).lines(colours));
                if (!table.more().isEmpty()) {
                    lines.add(INDENT + colours.paint(table.more(), Tone.QUIET));
                }
                indent = INDENT;
            }
            previous = part;
        }
        return lines;
    }

    /** Returns a document's summary in at most so many lines: its rankings get shorter, and then its last parts go. */
    public List<String> summary(Document document, int most) {
        int parts = document.summaryParts();
        int rows = MOST_ROWS;
        while (true) {
            List<String> lines = lines(document.summary(parts, rows));
            if (lines.size() <= most || parts == 1) {
                return lines;
            } else if (rows > 1) {
                rows--;
            } else {
                parts--;
            }
        }
    }

    private void addBold(String text, Tone tone, List<String> lines) {
        for (String line : Widths.wrap(SafeText.line(text), width)) {
            lines.add(colours.bold(colours.paint(line, tone)));
        }
    }
}
