package dev.pgo.cli.internal.command;

import dev.pgo.cli.internal.console.Messages;
import dev.pgo.diff.runs.SetComparison;
import dev.pgo.format.ProfileSource;
import dev.pgo.interop.ProfileInputs;
import dev.pgo.report.Reports;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** {@code pgo diff}. */
final class DiffCommand implements Callable<Integer> {
    private static final int GATE_FAILED = 1;

    private final PositionalParamSpec before = Specs.argument(
                    "0", "A", "Before: a profile or a folder of runs, with #PHASE for one phase.")
            .build();
    private final PositionalParamSpec after =
            Specs.argument("1", "B", "After, likewise.").build();
    private final Gates gates = new Gates();
    private final ReportOptions options = new ReportOptions();

    CommandSpec spec() {
        CommandSpec spec = Specs.command(
                this,
                "Compares two profiles, or two sets of runs.",
                "It gives their overlap, the methods that account for the gap, and the decisions that a compiler would"
                        + " take differently. For folders of runs it also says whether the difference is beyond noise.");
        spec.addPositional(before).addPositional(after);
        gates.addTo(spec);
        options.addTo(spec);
        return Specs.withExamples(
                spec,
                "pgo diff before.prof after.prof --min-overlap 95 --fail-on flips",
                "pgo diff runs/main runs/branch --fail-on significant --format markdown",
                "pgo diff run.prof#startup run.prof#steady",
                "pgo diff before.prof after.prof --sources src -o diff.html");
    }

    @Override
    public Integer call() {

        ProfileInputs inputs = new ProfileInputs().withNotices(Messages::say);
        String a = before.getValue();
        String b = after.getValue();
        List<ProfileSource> runsA = inputs.resolve(a);
        List<ProfileSource> runsB = inputs.resolve(b);
        List<ProfileSource> all = new ArrayList<>(runsA);
        all.addAll(runsB);
        Reports reports = options.prepare(all);
        SetComparison comparison = SetComparison.of(a, runsA, b, runsB);
        options.write(out -> reports.diff(comparison, out));
        return gates.pass(comparison) ? 0 : GATE_FAILED;
    }
}
