package dev.pgo.cli.internal.command;

import dev.pgo.report.Format;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** An option's values: typed in any case, and offered in lower case by messages and shell completion. */
abstract class Choices<T extends Enum<T>> implements ITypeConverter<T>, Iterable<String> {
    private final T[] values;

    Choices(T[] values) {
        this.values = values;
    }

    @Override
    public T convert(String text) {
        for (T value : values) {
            if (value.name().equalsIgnoreCase(text.strip())) {
                return value;
            }
        }
        throw new TypeConversionException("'" + text + "' is none of " + String.join(", ", this));
    }

    @Override
    public Iterator<String> iterator() {
        List<String> names = new ArrayList<>();
        for (T value : values) {
            names.add(value.name().toLowerCase(Locale.ROOT));
        }
        return names.iterator();
    }

    static final class Formats extends Choices<Format> {
        Formats() {
            super(Format.values());
        }
    }

    static final class Findings extends Choices<Gates.Finding> {
        Findings() {
            super(Gates.Finding.values());
        }
    }
}
