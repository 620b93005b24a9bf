package dev.pgo.cli.internal.command;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.TypeConversionException;

/** An option's values: typed in any case, and offered in lower case by messages and shell completion. */
final class Choices<T extends Enum<T>> implements ITypeConverter<T> {
    private final Class<T> type;
    private final List<String> names = new ArrayList<>();

    Choices(Class<T> type) {
        this.type = type;
        for (T value : type.getEnumConstants()) {
            names.add(value.name().toLowerCase(Locale.ROOT));
        }
    }

    OptionSpec.Builder option(String name, String label, String description) {
        return Specs.option(name, label, description)
                .type(type)
                .converters(this)
                .completionCandidates(names);
    }

    @Override
    public T convert(String text) {
        int index = names.indexOf(text.strip().toLowerCase(Locale.ROOT));
        if (index < 0) {
            throw new TypeConversionException("'" + text + "' is none of " + String.join(", ", names));
        }
        return type.getEnumConstants()[index];
    }
}
