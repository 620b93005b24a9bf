package dev.pgo.cli.internal.command;

import dev.pgo.cli.internal.console.Messages;
import dev.pgo.diff.runs.SetComparison;
import dev.pgo.interop.ProfileInputs;
import dev.pgo.report.Reports;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code pgo diff}. */
@Command(
        name = "diff",
        description = {
            "Compares two profiles, or two sets of runs.",
            "It gives their overlap, the methods that account for the gap, and the decisions that a compiler would"
                    + " take differently. For folders of runs it also says whether the difference is beyond noise."
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  pgo diff before.prof after.prof --min-overlap 95 --fail-on flips",
            "  pgo diff runs/main runs/branch --fail-on significant --format markdown",
            "  pgo diff run.prof#startup run.prof#steady",
            "  pgo diff before.prof after.prof --sources src -o diff.html"
        })
final class DiffCommand implements Callable<Integer> {
    private static final int GATE_FAILED = 1;

    @Parameters(
            index = "0",
            paramLabel = "A",
            description = "Before: a profile or a folder of runs, with #PHASE for one phase.")
    private String a = "";

    @Parameters(index = "1", paramLabel = "B", description = "After, likewise.")
    private String b = "";

    @Mixin
    private Gates gates = new Gates();

    @Mixin
    private ReportOptions options = new ReportOptions();

    @Override
    public Integer call() {
        Reports reports = options.prepare();
        ProfileInputs inputs = new ProfileInputs().withNotices(Messages::say);
        SetComparison comparison = SetComparison.of(a, inputs.resolve(a), b, inputs.resolve(b));
        options.write(out -> reports.diff(comparison, out));
        return gates.pass(comparison) ? 0 : GATE_FAILED;
    }
}
