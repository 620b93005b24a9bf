package dev.pgo.report.internal.html.view;

import dev.pgo.report.internal.document.Cell;
import dev.pgo.report.internal.document.Document;
import dev.pgo.report.internal.document.Namesakes;
import dev.pgo.report.internal.document.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The words of a page. Its template decides where each part goes. */
public final class Page {
    /**
     * A profile that the page is about.
     *
     * @param side {@code A} or {@code B}
     */
    public record Subject(String side, String name, String remark) {}

    /** A headline figure. */
    public record Figure(String label, String value, String hint) {}

    /**
     * A part of the missing overlap.
     *
     * @param cause as the style sheet names it
     * @param size the length of its bar, from 0 to 1
     */
    public record Loss(String cause, String label, String meaning, double size, String distance, String methods) {}

    private final String command;
    private final String subject;
    private final List<Subject> subjects = new ArrayList<>();
    private final List<Figure> figures = new ArrayList<>();
    private final List<Loss> losses = new ArrayList<>();
    private final Map<String, Document> sections = new HashMap<>();
    private final List<String> cards = new ArrayList<>();
    private @Nullable Integer unfoldedRows;
    private final List<String> topics = new ArrayList<>(List.of("causes", "calls", "noise", "flips", "work", "memory"));

    /** Starts the page of a command, which is also the name of its template. */
    public Page(String command, String subject) {
        this.command = command;
        this.subject = subject;
    }

    /** Returns the command, such as {@code diff}. */
    public String command() {
        return command;
    }

    /** Returns the title of the browser's tab. */
    public String title() {
        return "pgo " + command + ": " + subject;
    }

    /** Has the tables start with so many rows in view. */
    public void unfold(int rows) {
        unfoldedRows = rows;
    }

    /** Returns how many rows the tables start with, or null to leave that to the script. */
    public @Nullable Integer unfoldedRows() {
        return unfoldedRows;
    }

    /** Puts a section of a diff first. */
    public void lead(String id) {
        topics.remove(id);
        topics.add(0, id);
    }

    /** Returns the ids of a diff's main sections, in order. */
    public List<String> topics() {
        return topics;
    }

    /** Adds a side of a diff. */
    public void add(Subject side) {
        subjects.add(side);
    }

    /** Adds a headline figure. */
    public void add(Figure figure) {
        figures.add(figure);
    }

    /** Adds a part of the missing overlap. */
    public void add(Loss loss) {
        losses.add(loss);
    }

    /** Returns the sides of a diff. */
    public List<Subject> subjects() {
        return subjects;
    }

    /** Returns the headline figures. */
    public List<Figure> figures() {
        return figures;
    }

    /** Returns the parts of the missing overlap. */
    public List<Loss> losses() {
        return losses;
    }

    /** Returns a section, to read or to add to. An empty one is not shown. */
    public Document section(String id) {
        return sections.computeIfAbsent(id, key -> new Document());
    }

    /** Divides a report into the verdict and a card for each heading. */
    public void addCards(Document report) {
        String id = "verdict";
        for (Document.Part part : report.parts()) {
            if (part instanceof Document.Heading) {
                id = "part-" + (cards.size() + 1);
                cards.add(id);
            }
            section(id).parts().add(part);
        }
    }

    /** Returns the ids of the sections that {@link #addCards} made. */
    public List<String> cards() {
        return cards;
    }

    /** Lengthens the names that would look alike, given the forms of the listed methods. The sections must be finished. */
    public void tellNamesApart(Map<String, List<String>> listed) {
        Namesakes.tellApart(sections.values(), listed);
    }

    /** Returns the methods that the sections' tables name. */
    public Set<String> namedMethods() {
        Set<String> names = new HashSet<>();
        for (Document section : sections.values()) {
            for (Document.Part part : section.parts()) {
                if (part instanceof Table table) {
                    table.rows().stream()
                            .flatMap(List::stream)
                            .map(Cell::method)
                            .filter(name -> name != null)
                            .forEach(names::add);
                }
            }
        }
        return names;
    }
}
