package dev.pgo.cli.internal.command;

import dev.pgo.format.internal.plumbing.Times;
import java.time.Instant;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Converts the WHEN of {@code --time} and {@code --as-of}. */
final class When implements ITypeConverter<Instant> {
    @Override
    public Instant convert(String text) {
        try {
            return Times.parse(text);
        } catch (IllegalArgumentException e) {
            throw new TypeConversionException(String.valueOf(e.getMessage()));
        }
    }
}
