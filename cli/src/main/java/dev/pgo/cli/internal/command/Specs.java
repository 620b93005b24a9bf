package dev.pgo.cli.internal.command;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Function;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.TypeConversionException;

/**
 * Builds commands with picocli's programmatic API. Commands are often over in a tenth
 * of a second, and reading annotations makes the JVM generate proxy classes, which takes as long again.
 */
final class Specs {
    private Specs() {}

    static CommandSpec command(Callable<Integer> action, String... description) {
        CommandSpec spec = CommandSpec.wrapWithoutInspection(action);
        spec.usageMessage().description(description);
        return spec;
    }

    static CommandSpec withExamples(CommandSpec spec, String... examples) {
        String[] lines = new String[examples.length];
        for (int i = 0; i < lines.length; i++) {
            lines[i] = "  " + examples[i];
        }
        spec.usageMessage().footerHeading("%nExamples:%n").footer(lines);
        return spec;
    }

    /** Starts an option that takes one string, unless it is given another type. */
    static OptionSpec.Builder option(String name, String label, String description) {
        return OptionSpec.builder(name)
                .paramLabel(label)
                .description(description)
                .type(String.class);
    }

    /** Starts {@code -o FILE}. */
    static OptionSpec.Builder output(String description) {
        return option("--output", "FILE", description).names("-o", "--output").type(Path.class);
    }

    /** Returns an option that may be given several times. */
    static OptionSpec repeatable(String name, String label, String description, Class<?> type) {
        return option(name, label, description)
                .type(List.class)
                .auxiliaryTypes(type)
                .build();
    }

    /** Returns the values of an argument that may be given several times, or not at all. */
    static <T> List<T> values(ArgSpec argument) {
        return Objects.requireNonNullElse(argument.getValue(), List.of());
    }

    /** Makes a converter of a parser that refuses bad text with an {@link IllegalArgumentException}. */
    static <T> ITypeConverter<T> parsing(Function<String, T> parser) {
        return text -> {
            try {
                return parser.apply(text);
            } catch (IllegalArgumentException e) {
                throw new TypeConversionException(String.valueOf(e.getMessage()));
            }
        };
    }

    /** Returns an option that takes no value. */
    static OptionSpec flag(String name, String description) {
        return OptionSpec.builder(name)
                .description(description)
                .type(boolean.class)
                .build();
    }

    static boolean isSet(OptionSpec flag) {
        return Boolean.TRUE.equals(flag.getValue());
    }

    /** Starts a required argument. */
    static PositionalParamSpec.Builder argument(String index, String label, String description) {
        return PositionalParamSpec.builder()
                .index(index)
                .paramLabel(label)
                .description(description)
                .required(true)
                .type(String.class);
    }

    /** Returns the arguments from an index on, of which there are as many as the arity says. */
    static PositionalParamSpec arguments(String index, String arity, String label, String description) {
        return argument(index, label, description)
                .required(!arity.startsWith("0"))
                .arity(arity)
                .type(List.class)
                .auxiliaryTypes(String.class)
                .build();
    }
}
