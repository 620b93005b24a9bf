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
            } else if (part instanceof Document.Command command) {
                lines.add(indent + INDENT + SafeText.line(command.text()));
            } else {
                lines.addAll(new TextTable((Table) part, width).lines(colours));
                indent = INDENT;
            }
            previous = part;
        }
        return lines;
    }

    private void addBold(String text, Tone tone, List<String> lines) {
        for (String line : Widths.wrap(SafeText.line(text), width)) {
            lines.add(colours.bold(colours.paint(line, tone)));
        }
    }
}
