package dev.pgo.report.internal.document;

import dev.pgo.report.internal.words.Names;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The parts of a report, in reading order. */
public final class Document {
    /** One part. */
    public sealed interface Part permits Verdict, Heading, Sentence, Closing, Command, Table {}

    /** The answer to the user's question. */
    public record Verdict(String text, Tone tone) implements Part {}

    /**
     * The title of what follows.
     *
     * @param method the profile's name for the method that it names in full, if it names one
     */
    public record Heading(String text, @Nullable String method) implements Part {}

    /** A remark on what came before. */
    public record Sentence(String text, Tone tone) implements Part {}

    /** A remark on the whole report, which belongs to no heading. */
    public record Closing(String text) implements Part {}

    /** A line for a shell, which no layout wraps. */
    public record Command(String text) implements Part {}

    private final List<Part> parts = new ArrayList<>();
    private int summary = Integer.MAX_VALUE;

    /** Adds the verdict. */
    public void verdict(String text, Tone tone) {
        parts.add(new Verdict(text, tone));
    }

    /** Adds a remark. */
    public void sentence(String text, Tone tone) {
        parts.add(new Sentence(text, tone));
    }

    /** Adds a remark on the whole report. */
    public void closing(String text) {
        parts.add(new Closing(text));
    }

    /** Adds a command to copy. */
    public void command(String text) {
        parts.add(new Command(text));
    }

    /** Adds a heading. */
    public void heading(String text) {
        parts.add(new Heading(text, null));
    }

    /** Adds a heading that names a method, between two texts. */
    public void heading(String before, String method, String after) {
        parts.add(new Heading(before + Names.method(method) + after, method));
    }

    /** Adds a table, unless it has no rows. */
    public void table(Table table) {
        if (!table.rows().isEmpty()) {
            parts.add(table);
        }
    }

    /** Adds a table under a heading, unless it has no rows. */
    public void section(String heading, Table table) {
        if (!table.rows().isEmpty()) {
            heading(heading);
            table(table);
        }
    }

    /** Ends the summary. Text shows what follows only under {@code --all}, Markdown folds it, and a page has it all. */
    public void details() {
        summary = Math.min(summary, parts.size());
    }

    /** Adds another document, whose details stay details. */
    public void append(Document other) {
        if (other.summaryParts() < other.parts.size()) {
            summary = Math.min(summary, parts.size() + other.summaryParts());
        }
        parts.addAll(other.parts);
    }

    /** Returns how many of the parts come before the {@link #details}. */
    public int summaryParts() {
        return Math.min(summary, parts.size());
    }

    /** Returns the parts before the {@link #details}, and a line on how to get those. */
    public Document summary() {
        return summary(summaryParts(), Integer.MAX_VALUE);
    }

    /** Returns so many of the first parts, with rankings of at most so many rows, and a line on how to get the rest. */
    public Document summary(int first, int rows) {
        Document brief = new Document();
        for (Part part : parts.subList(0, first)) {
            brief.parts.add(part instanceof Table table ? table.atMost(rows) : part);
        }
        if (first < parts.size()) {
            if (first > 0 && parts.get(first - 1) instanceof Heading) {
                brief.parts.remove(first - 1);
            }
            brief.closing("--all prints the full report.");
        }
        return brief;
    }

    /** Returns the parts. */
    public List<Part> parts() {
        return parts;
    }
}
