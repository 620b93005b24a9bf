package dev.pgo.report.internal.document;

import dev.pgo.report.internal.words.Names;
import java.util.List;

/**
 * One cell of a table.
 *
 * @param forms ways to say it, longest first; a layout takes the first that fits
 * @param tone how it stands out
 */
public record Cell(List<String> forms, Tone tone) {
    /** Returns a cell with one form. */
    public static Cell of(String text) {
        return new Cell(List.of(text), Tone.PLAIN);
    }

    /** Returns a method's name, which may lose its package and then its parameters. */
    public static Cell method(String name) {
        return new Cell(List.of(Names.method(name), Names.shortMethod(name), Names.shortestMethod(name)), Tone.PLAIN);
    }

    /** Returns a type's name, which may lose its package. */
    public static Cell type(String name) {
        return new Cell(List.of(Names.type(name), Names.shortType(name)), Tone.PLAIN);
    }

    /** Returns this cell in another tone. */
    public Cell in(Tone other) {
        return new Cell(forms, other);
    }

    /** Returns the form at an index, or the shortest if there are fewer. */
    public String form(int index) {
        return forms.get(Math.min(index, forms.size() - 1));
    }
}
