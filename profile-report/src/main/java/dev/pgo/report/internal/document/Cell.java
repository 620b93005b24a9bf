package dev.pgo.report.internal.document;

import dev.pgo.format.internal.name.MethodName;
import dev.pgo.report.internal.words.Names;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One cell of a table.
 *
 * @param forms ways to say it, longest first; a layout takes the first that fits
 * @param tone how it stands out
 * @param named what it names, which a page links to
 */
public record Cell(List<String> forms, Tone tone, @Nullable Named named) {
    /** Something of the user's program that a cell names. */
    public sealed interface Named {}

    /** A method, by the profile's name for it. */
    public record OfMethod(String name) implements Named {}

    /** A type or call target that a site met, by the profile's name for it. */
    public record OfValue(String name) implements Named {}

    /** A class or a package. */
    public record OfGroup(String name) implements Named {}

    /** A line of the first method in its row. */
    public record OfLine(int line) implements Named {}

    /** Returns a cell with one form. */
    public static Cell of(String text) {
        return new Cell(List.of(text), Tone.PLAIN, null);
    }

    /** Returns a cell with a form for where there is room, and one for where there is not. */
    public static Cell of(String text, String shorter) {
        return new Cell(List.of(text, shorter), Tone.PLAIN, null);
    }

    /** Returns a method's name, which may lose its package and then its parameters. An empty name gives an empty cell. */
    public static Cell method(String name) {
        if (name.isEmpty()) {
            return of("");
        }
        MethodName parsed = MethodName.of(name);
        return new Cell(List.of(parsed.full(), parsed.brief(), parsed.briefest()), Tone.PLAIN, new OfMethod(name));
    }

    /** Returns a type's name, which may lose its package. */
    public static Cell type(String name) {
        return new Cell(List.of(Names.type(name), Names.shortType(name)), Tone.PLAIN, new OfValue(name));
    }

    /** Returns the whole name of a class or package. */
    public static Cell group(String name) {
        return new Cell(List.of(name.isEmpty() ? "(unnamed)" : name), Tone.PLAIN, new OfGroup(name));
    }

    /** Returns a place in the source, which loses its folders and, as a last resort, its file's name. */
    public static Cell place(String source, int line) {
        String file = Names.file(source);
        return new Cell(
                List.of(Names.place(source, line), Names.place(file, line), Names.place("", line)),
                Tone.PLAIN,
                new OfLine(line));
    }

    /** Returns the profile's name for the method that it names, if it names one. */
    public @Nullable String method() {
        return named instanceof OfMethod method ? method.name() : null;
    }

    /** Returns the profile's name for the type or call target that it names, if it names one. */
    public @Nullable String value() {
        return named instanceof OfValue value ? value.name() : null;
    }

    /** Returns this cell in another tone. */
    public Cell in(Tone other) {
        return new Cell(forms, other, named);
    }

    /** Returns this cell with words before each form. */
    public Cell after(String prefix) {
        List<String> longer = new ArrayList<>(forms.size());
        for (String form : forms) {
            longer.add(prefix + form);
        }
        return new Cell(longer, tone, named);
    }

    /** Returns the form at an index, or the shortest if there are fewer. */
    public String form(int index) {
        return forms.get(Math.min(index, forms.size() - 1));
    }
}
