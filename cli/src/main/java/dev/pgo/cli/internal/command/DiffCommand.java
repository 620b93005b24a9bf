package dev.pgo.cli.internal.command;

import dev.pgo.cli.internal.console.Messages;
import dev.pgo.cli.internal.console.ProgressBar;
import dev.pgo.diff.gate.GateResult;
import dev.pgo.diff.runs.Comparer;
import dev.pgo.diff.runs.SetComparison;
import dev.pgo.format.ProfileSource;
import dev.pgo.format.support.ProfileException;
import dev.pgo.report.Reports;
import dev.pgo.report.internal.notice.Notices;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** {@code pgo diff}. */
final class DiffCommand implements Callable<Integer> {

    private final PositionalParamSpec before = Specs.argument(
                    "0", "A", "Before: a profile or a folder of runs, with #PHASE for one phase.")
            .build();
    private final PositionalParamSpec after = Specs.argument("1", "B", "After, likewise. Leave it out with --onto.")
            .required(false)
            .arity("0..1")
            .build();
    private final OptionSpec operation = Specs.option(
                    "--per",
                    "METHOD",
                    "Compare work and memory per operation, by dividing the whole profile by this method's calls.")
            .build();
    private final OptionSpec included = Specs.repeatable(
            "--include",
            "GLOB",
            "Compare only the methods or classes that match, such as 'com.acme.*'. May be repeated.",
            String.class);
    private final OptionSpec logs = Specs.option(
                    "--decisions",
                    "LOG_A LOG_B",
                    "Compare what the compiler really did with each profile, from its logs: clang's or rustc's"
                            + " optimisation records, the output of Go's -m, or JFR recordings. Each is a file or a folder.")
            .arity("2")
            .hideParamSyntax(true)
            .type(Path[].class)
            .build();
    private final Gates gates = new Gates();
    private final StaleCheck stale = new StaleCheck();
    private final ReportOptions options = new ReportOptions();

    CommandSpec spec() {
        CommandSpec spec = Specs.command(
                this,
                "Compares two profiles, or two sets of runs.",
                "It gives their overlap, the methods that account for the gap, and the decisions that a compiler would"
                        + " take differently. For folders of runs it also says whether the difference is beyond noise."
                        + " For two JVM runs of one job it starts with how their work changed.");
        spec.addPositional(before).addPositional(after).addOption(operation).addOption(included);
        spec.addOption(logs);
        gates.addTo(spec);
        stale.addTo(spec);
        options.addTo(spec);
        return Specs.withExamples(
                spec,
                "pgo diff before.prof after.prof --min-overlap 95 --fail-on flips",
                "pgo diff main.prof branch.prof --max-work-growth 5 --per Checkout.charge",
                "pgo diff runs/main runs/branch --fail-on significant --format markdown",
                "pgo diff old.profdata new.profdata --decisions old.opt.yaml new.opt.yaml",
                "pgo diff app.prof --onto new-ir/ --max-stale 10",
                "pgo diff run.prof#startup run.prof#steady",
                "pgo diff before.prof after.prof --sources src -o diff.html");
    }

    @Override
    public Integer call() {
        if (stale.isAsked(after.getValue() != null)) {
            return stale.run(before.getValue(), options);
        }

        Path[] logFiles = logs.getValue();
        if (logFiles != null && logFiles.length != 2) {
            throw new ProfileException(
                    "--decisions is given twice", "Give it once, with a folder for each side's logs.");
        }
        String a = before.getValue();
        String b = after.getValue();
        List<ProfileSource> runsA = options.resolve(a);
        List<ProfileSource> runsB = options.resolve(b);
        Reports reports = options.prepare();
        SetComparison compared;
        try (ProgressBar bar = new ProgressBar()) {
            List<ProfileSource> runs =
                    bar.reading(Stream.concat(runsA.stream(), runsB.stream()).toList());
            compared = comparer().compare(a, runs.subList(0, runsA.size()), b, runs.subList(runsA.size(), runs.size()));
        }
        SetComparison comparison = logFiles == null ? compared : compared.withDecisions(logFiles[0], logFiles[1]);
        comparison.mixtures().forEach(mixture -> Messages.warn(Notices.of(mixture)));
        List<GateResult> results = gates.check(comparison);
        options.write(out -> reports.diff(comparison, results, out));
        results.stream()
                .filter(result -> !result.passed())
                .forEach(result -> Messages.say("gate failed: " + Notices.of(result, comparison)));
        return GateResult.Outcome.of(results).exitStatus();
    }

    private Comparer comparer() {
        String per = operation.getValue();
        Comparer comparer = new Comparer().including(Specs.values(included));
        return per == null ? comparer : comparer.per(per);
    }
}
