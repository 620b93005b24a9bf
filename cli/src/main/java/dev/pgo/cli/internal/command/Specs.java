package dev.pgo.cli.internal.command;

import java.util.concurrent.Callable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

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
}
