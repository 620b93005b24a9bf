package dev.pgo.cli.internal.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pgo.cli.internal.console.Messages;
import dev.pgo.cli.internal.console.StandardOutput;
import dev.pgo.format.ProfileSource;
import dev.pgo.format.internal.plumbing.OutputFile;
import dev.pgo.format.support.ProfileException;
import dev.pgo.interop.internal.ProfileFiles;
import dev.pgo.report.Reports;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The options that the reporting commands share: how inputs are taken, what the report is, and where it goes. */
final class ReportOptions {
    /** Writes one report. */
    @FunctionalInterface
    interface Report {
        void writeTo(Writer out) throws IOException;
    }

    private final LayoutOptions layout =
            new LayoutOptions("text, json, markdown or html. Default: what the ending of -o names, or else text.");
    private final OptionSpec fileOption =
            Specs.output("Write the report to FILE instead of standard output.").build();
    private final OptionSpec sourcesOption = Specs.repeatable(
            "--sources", "DIR", "Quote source lines from the files under DIR. May be repeated.", Path.class);

    private final InputOptions inputs = new InputOptions();

    void addTo(CommandSpec spec) {
        spec.addOption(layout.format)
                .addOption(fileOption)
                .addOption(layout.all)
                .addOption(layout.top)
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
        Path file = fileOption.getValue();
        Reports reports = layout.reports(file).sources(Specs.values(sourcesOption));
        if (file == null) {
            return reports;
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
}
