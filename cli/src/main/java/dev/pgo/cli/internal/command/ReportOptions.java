package dev.pgo.cli.internal.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pgo.cli.internal.console.Messages;
import dev.pgo.cli.internal.console.StandardOutput;
import dev.pgo.cli.internal.console.Terminal;
import dev.pgo.format.ProfileSource;
import dev.pgo.format.internal.plumbing.OutputFile;
import dev.pgo.format.support.ProfileException;
import dev.pgo.interop.internal.ProfileFiles;
import dev.pgo.report.Format;
import dev.pgo.report.Reports;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.TypeConversionException;

/** The options that the reporting commands share: how inputs are taken, what the report is, and where it goes. */
final class ReportOptions {
    /** Writes one report. */
    @FunctionalInterface
    interface Report {
        void writeTo(Writer out) throws IOException;
    }

    private final OptionSpec formatOption = new Choices<>(Format.class)
            .option(
                    "--format",
                    "FORMAT",
                    "text, json, markdown or html. Default: what the ending of -o names, or else text.")
            .build();
    private final OptionSpec fileOption = Specs.option(
                    "--output", "FILE", "Write the report to FILE instead of standard output.")
            .names("-o", "--output")
            .type(Path.class)
            .build();
    private final OptionSpec topOption = top();
    private final OptionSpec allOption = all();
    private final OptionSpec sourcesOption = Specs.option(
                    "--sources", "DIR", "Quote source lines from the files under DIR. May be repeated.")
            .type(List.class)
            .auxiliaryTypes(Path.class)
            .build();

    private final InputOptions inputs = new InputOptions();

    static OptionSpec top() {
        return Specs.option(
                        "--top", "N", "List N entries of each ranking, or 'all'. Default: a screenful; in JSON, all.")
                .type(Integer.class)
                .converters(new Top())
                .build();
    }

    static OptionSpec all() {
        return Specs.flag("--all", "Print the full report. Default: a summary that fits one screen.");
    }

    void addTo(CommandSpec spec) {
        spec.addOption(formatOption)
                .addOption(fileOption)
                .addOption(allOption)
                .addOption(topOption)
                .addOption(sourcesOption)
                .addOption(inputs.code.spec)
                .addOption(inputs.skipBad);
    }

    /** Returns the profiles of one input. */
    List<ProfileSource> resolve(String input) {
        return resolve(List.of(input));
    }

    /** Returns the profiles of several inputs. */
    List<ProfileSource> resolve(List<String> several) {
        return inputs.resolve(several, sourcesOption.getValue() != null);
    }

    /** Checks the options once the inputs are resolved, before any long work, and returns the reports that they ask for. */
    Reports prepare() {
        Format format = formatOption.getValue();
        Path file = fileOption.getValue();
        Integer top = topOption.getValue();
        List<Path> sources = sourcesOption.getValue();
        Reports reports = Reports.as(format == null ? formatOfEnding() : format);
        if (sources != null) {
            reports = reports.sources(sources);
        }
        if (Specs.isSet(allOption)) {
            reports = reports.all();
        }
        if (top != null) {
            reports = reports.top(top);
        }
        if (file == null) {
            return reports.terminal(Terminal.OUT.columns(), Terminal.OUT.hasColour());
        }
        if (ProfileFiles.hasProfileEnding(file) || inputs.includes(file)) {
            throw new ProfileException(
                    file + ": a report would take the place of a profile",
                    "Give -o another name, ending in .txt, .json, .md or .html.");
        }
        OutputFile.checkWritable(file);
        return reports;
    }

    /** Checks the builds of {@code --code}, once the inputs are read. */
    void checkCode() {
        inputs.code.check();
    }

    void write(Report report) {
        checkCode();
        if (sourcesOption.getValue() != null && inputs.code.sawNoLines()) {
            Messages.warn("--sources has no effect, as the profile has no source lines. Give --code with the build that"
                    + " was trained, compiled with line tables.");
        }
        OutputFile.Content content = stream -> {
            Writer out = new BufferedWriter(new OutputStreamWriter(stream, UTF_8));
            report.writeTo(out);
            out.flush();
        };
        Path file = fileOption.getValue();
        if (file == null) {
            StandardOutput.write(content);
        } else {
            OutputFile.write(file, content);
        }
    }

    private Format formatOfEnding() {
        if (endsWith(".json")) {
            return Format.JSON;
        }
        if (endsWith(".md")) {
            return Format.MARKDOWN;
        }
        return endsWith(".html") || endsWith(".htm") ? Format.HTML : Format.TEXT;
    }

    private boolean endsWith(String ending) {
        Path file = fileOption.getValue();
        return file != null && file.toString().toLowerCase(Locale.ROOT).endsWith(ending);
    }

    private static final class Top implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            if (text.equalsIgnoreCase("all")) {
                return Integer.MAX_VALUE;
            }
            if (!text.matches("[0-9]{1,18}")) {
                throw new TypeConversionException("'" + text + "' is not a number of entries, such as 20, or 'all'");
            }
            return (int) Math.min(Integer.MAX_VALUE, Long.parseLong(text));
        }
    }
}
