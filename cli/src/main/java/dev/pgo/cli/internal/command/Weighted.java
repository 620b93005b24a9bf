package dev.pgo.cli.internal.command;

import java.math.BigDecimal;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** The value of one {@code --weight}. */
record Weighted(double weight, String input) {
    /** Reads {@code W,FILE}. */
    static final class Converter implements ITypeConverter<Weighted> {
        @Override
        public Weighted convert(String text) {
            String[] parts = text.split(",", 2);
            try {
                if (parts.length == 2 && !parts[1].isEmpty()) {
                    return new Weighted(new BigDecimal(parts[0].strip()).doubleValue(), parts[1]);
                }
            } catch (NumberFormatException e) {
                throw malformed(text);
            }
            throw malformed(text);
        }

        private static TypeConversionException malformed(String text) {
            return new TypeConversionException("'" + text + "' is not a weight, a comma and a file, as in 0.5,a.prof");
        }
    }
}
