package dev.pgo.cli.internal.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pgo.cli.internal.console.StandardOutput;
import dev.pgo.merge.MergeJob;
import dev.pgo.report.Reports;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Model.OptionSpec;

/** The options of {@code pgo merge} that say where its account goes, and in what form. */
final class AccountOptions {
    private final OptionSpec report = Specs.option(
                    "--report",
                    "FILE",
                    "Write the account of what changed, and why, to FILE instead of standard output.")
            .type(Path.class)
            .build();

    private final LayoutOptions layout = new LayoutOptions(
            "Of that account: text, json, markdown or html. Default: what the ending of --report names, or else text.");

    List<OptionSpec> all() {
        return List.of(report, layout.format, layout.top, layout.all);
    }

    boolean goesToFile() {
        return report.getValue() != null;
    }

    /** Has the job write its account before it replaces the output. */
    void addTo(MergeJob job) {
        Path file = report.getValue();
        Reports reports = layout.reports(file);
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
}
