package dev.pgo.report.internal.document;

import dev.pgo.format.name.MethodName;
import dev.pgo.report.internal.words.Names;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One cell of a table.
 *
 * @param forms ways to say it, longest first; a layout takes the first that fits
 * @param tone how it stands out
 * @param method the profile's name for the method that the cell names, if it names one
 * @param value the profile's name for the type or call target that it names, if it names one
 */
public record Cell(
        List<String> forms,
        Tone tone,
        @Nullable String method,
        @Nullable String value) {
    /** Makes a cell that names no histogram's value. */
    public Cell(List<String> forms, Tone tone, @Nullable String method) {
        this(forms, tone, method, null);
    }

    /** Returns a cell with one form. */
    public static Cell of(String text) {
        return new Cell(List.of(text), Tone.PLAIN, null);
    }

    /** Returns a cell with a form for where there is room, and one for where there is not. */
    public static Cell of(String text, String shorter) {
        return new Cell(List.of(text, shorter), Tone.PLAIN, null);
    }

    /** Returns a method's name, which may lose its package and then its parameters. */
    public static Cell method(String name) {
        MethodName parsed = MethodName.of(name);
        return new Cell(List.of(parsed.full(), parsed.brief(), parsed.briefest()), Tone.PLAIN, name);
    }

    /** Returns a type's name, which may lose its package. */
    public static Cell type(String name) {
        return new Cell(List.of(Names.type(name), Names.shortType(name)), Tone.PLAIN, null, name);
    }

    /** Returns a place in the source, which loses its folders and, as a last resort, its file's name. */
    public static Cell place(String source, int line) {
        String file = source.substring(source.lastIndexOf('/') + 1);
        return new Cell(
                List.of(Names.place(source, line), Names.place(file, line), Names.place("", line)), Tone.PLAIN, null);
    }

    /** Returns this cell in another tone. */
    public Cell in(Tone other) {
        return new Cell(forms, other, method, value);
    }

    /** Returns this cell with words before each form. */
    public Cell after(String prefix) {
        List<String> longer = new ArrayList<>(forms.size());
        for (String form : forms) {
            longer.add(prefix + form);
        }
        return new Cell(longer, tone, method, value);
    }

    /** Returns the form at an index, or the shortest if there are fewer. */
    public String form(int index) {
        return forms.get(Math.min(index, forms.size() - 1));
    }
}
