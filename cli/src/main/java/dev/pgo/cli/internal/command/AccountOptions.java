package dev.pgo.cli.internal.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pgo.cli.internal.console.StandardOutput;
import dev.pgo.cli.internal.console.Terminal;
import dev.pgo.merge.MergeJob;
import dev.pgo.report.Format;
import dev.pgo.report.Reports;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.OptionSpec;

/** The options of {@code pgo merge} that say where its account goes, and in what form. */
final class AccountOptions {
    private final OptionSpec report = Specs.option(
                    "--report",
                    "FILE",
                    "Write the account of what changed, and why, to FILE instead of standard output.")
            .type(Path.class)
            .build();

    private final OptionSpec format = new Choices<>(Format.class)
            .option(
                    "--format",
                    "FORMAT",
                    "Of that account: text, json, markdown or html. Default: what the ending of --report names, or else text.")
            .build();

    private final OptionSpec top = ReportOptions.top();

    private final OptionSpec all = ReportOptions.all();

    List<OptionSpec> all() {
        return List.of(report, format, top, all);
    }

    boolean goesToFile() {
        return report.getValue() != null;
    }

    /** Has the job write its account before it replaces the output. */
    void addTo(MergeJob job) {
        Path file = report.getValue();
        Integer entries = top.getValue();
        Reports plain = Specs.isSet(all) ? Reports.as(format(file)).all() : Reports.as(format(file));
        Reports sized = entries == null ? plain : plain.top(entries);
        Reports reports = file == null ? sized.terminal(Terminal.OUT.columns(), Terminal.OUT.hasColour()) : sized;
        MergeJob.Account account = (result, stream) -> {
            Writer out = new OutputStreamWriter(stream, UTF_8);
            reports.hold(result, out);
            out.flush();
        };
        if (file == null) {
            job.report(result -> StandardOutput.write(out -> account.write(result, out)));
        } else {
            job.report(file, account);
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
