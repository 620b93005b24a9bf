package dev.pgo.cli.internal.command;

import dev.pgo.cli.internal.console.Terminal;
import dev.pgo.report.Format;
import dev.pgo.report.Reports;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.TypeConversionException;

/** The options that give a report its format and length. */
final class LayoutOptions {
    final OptionSpec format;
    final OptionSpec top = Specs.option(
                    "--top", "N", "List N entries of each ranking, or 'all'. Default: a screenful; in JSON, all.")
            .type(Integer.class)
            .converters(LayoutOptions::entries)
            .build();
    final OptionSpec all = Specs.flag("--all", "Print the full report. Default: a summary that fits one screen.");

    LayoutOptions(String formatDescription) {
        format = new Choices<>(Format.class)
                .option("--format", "FORMAT", formatDescription)
                .build();
    }

    /** Returns the reports that the options ask for, to go to a file or, without one, to standard output. */
    Reports reports(@Nullable Path file) {
        Format given = format.getValue();
        Integer entries = top.getValue();
        Reports reports =
                Reports.as(given != null ? given : formatOf(String.valueOf(file).toLowerCase(Locale.ROOT)));
        if (Specs.isSet(all)) {
            reports = reports.all();
        }
        if (entries != null) {
            reports = reports.top(entries);
        }
        return file == null ? reports.terminal(Terminal.OUT.columns(), Terminal.OUT.hasColour()) : reports;
    }

    private static Format formatOf(String file) {
        if (file.endsWith(".html") || file.endsWith(".htm")) {
            return Format.HTML;
        }
        return file.endsWith(".json") ? Format.JSON : file.endsWith(".md") ? Format.MARKDOWN : Format.TEXT;
    }

    private static int entries(String text) {
        if (text.equalsIgnoreCase("all")) {
            return Integer.MAX_VALUE;
        }
        if (!text.matches("[0-9]{1,18}")) {
            throw new TypeConversionException("'" + text + "' is not a number of entries, such as 20, or 'all'");
        }
        return (int) Math.min(Integer.MAX_VALUE, Long.parseLong(text));
    }
}
