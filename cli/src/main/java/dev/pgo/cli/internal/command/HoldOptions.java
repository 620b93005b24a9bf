package dev.pgo.cli.internal.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pgo.cli.internal.console.Messages;
import dev.pgo.cli.internal.console.StandardOutput;
import dev.pgo.cli.internal.console.Terminal;
import dev.pgo.format.support.OutputFile;
import dev.pgo.format.support.ProfileException;
import dev.pgo.interop.ProfileFiles;
import dev.pgo.interop.ProfileInputs;
import dev.pgo.merge.MergeInput;
import dev.pgo.merge.MergeOptions;
import dev.pgo.merge.MergeResult;
import dev.pgo.report.Format;
import dev.pgo.report.Reports;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;

/** The options of {@code pgo merge} that hold a published profile, and say where the account of that goes. */
final class HoldOptions {
    private final OptionSpec hold = Specs.option(
                    "--hold",
                    "PUBLISHED",
                    "Keep each method's record from PUBLISHED unless its code changed or its behaviour really did. If"
                            + " all keep theirs, the output is PUBLISHED, byte for byte. It may be the output itself.")
            .type(Path.class)
            .build();
    private final OptionSpec tolerance = Specs.option(
                    "--tolerance",
                    "FACTOR",
                    "With --hold: 2 holds through changes twice as large, 0.5 takes those half as large, and 0 takes"
                            + " all. Default: 1.")
            .type(Double.class)
            .build();
    private final OptionSpec report = Specs.option(
                    "--report",
                    "FILE",
                    "With --hold: write what was taken, and why, to FILE instead of standard output.")
            .type(Path.class)
            .build();
    private final OptionSpec format = new Choices<>(Format.class)
            .option(
                    "--format",
                    "FORMAT",
                    "Of that account: text, json, markdown or html. Default: what the ending of --report names, or else text.")
            .build();
    private final OptionSpec top = ReportOptions.top();

    void addTo(CommandSpec spec) {
        List.of(hold, tolerance, report, format, top).forEach(spec::addOption);
    }

    @Nullable
    Path published() {
        return hold.getValue();
    }

    /** Checks the options before any long work, and adds them to the merge's. */
    void apply(MergeOptions options, List<MergeInput> inputs, Path output, CommandSpec spec) {
        Path published = published();
        if (published == null) {
            for (OptionSpec option : List.of(tolerance, report, format, top)) {
                if (option.getValue() != null) {
                    throw new ParameterException(spec.commandLine(), option.longestName() + " needs --hold");
                }
            }
            return;
        }
        Double factor = tolerance.getValue();
        if (factor != null) {
            if (!(factor >= 0 && Double.isFinite(factor))) {
                throw new ParameterException(spec.commandLine(), "--tolerance must be a number, 0 or more");
            }
            options.tolerance(factor);
        }
        checkReport(inputs, output, published);
        if (published.toString().isEmpty() || Files.isDirectory(published)) {
            throw new ProfileException(
                    "--hold: '" + published + "' is not a file", "Give the profile that builds use now.");
        }
        if (Files.notExists(published)) {
            Messages.say(published + " does not exist yet, so nothing is held.");
        } else {
            options.hold(new ProfileInputs().resolve(published.toString()).get(0));
        }
    }

    private void checkReport(List<MergeInput> inputs, Path output, Path published) {
        Path file = report.getValue();
        if (file == null) {
            return;
        }
        if (ProfileFiles.hasProfileEnding(file)
                || InputOptions.isSameFile(file, output)
                || InputOptions.isSameFile(file, published)
                || inputs.stream().anyMatch(input -> InputOptions.isFileOf(input.source(), file))) {
            throw new ProfileException(
                    file + ": a report would take the place of a profile",
                    "Give --report another name, ending in .txt, .json, .md or .html.");
        }
        OutputFile.checkWritable(file);
    }

    /** Writes the account, if a hold was asked for. */
    void report(MergeResult result) {
        if (published() == null) {
            return;
        }
        Path file = report.getValue();
        Integer entries = top.getValue();
        Reports plain = Reports.as(format(file));
        Reports sized = entries == null ? plain : plain.top(entries);
        Reports reports = file == null ? sized.terminal(Terminal.OUT.columns(), Terminal.OUT.hasColour()) : sized;
        OutputFile.Content content = stream -> {
            Writer out = new OutputStreamWriter(stream, UTF_8);
            reports.hold(result, out);
            out.flush();
        };
        if (file == null) {
            StandardOutput.write(content);
        } else {
            OutputFile.write(file, content);
        }
    }

    private Format format(@Nullable Path file) {
        Format given = format.getValue();
        if (given != null) {
            return given;
        }
        String name = String.valueOf(file).toLowerCase(Locale.ROOT);
        if (name.endsWith(".html") || name.endsWith(".htm")) {
            return Format.HTML;
        }
        return name.endsWith(".json") ? Format.JSON : name.endsWith(".md") ? Format.MARKDOWN : Format.TEXT;
    }
}
