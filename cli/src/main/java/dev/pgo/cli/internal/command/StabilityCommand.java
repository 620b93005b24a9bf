package dev.pgo.cli.internal.command;

import dev.pgo.cli.internal.console.Messages;
import dev.pgo.diff.runs.Stability;
import dev.pgo.format.ProfileSource;
import dev.pgo.interop.ProfileInputs;
import dev.pgo.merge.BlendForecast;
import dev.pgo.report.Reports;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code pgo stability}. */
@Command(
        name = "stability",
        description = {
            "Says how far the runs of one workload differ.",
            "It names the methods and decisions that vary and the runs that are outliers. If the runs span several"
                    + " days, it replays blends of 1, 2, 3, 5 and 7 days and recommends one."
        },
        footerHeading = "%nExamples:%n",
        footer = {"  pgo stability runs", "  pgo stability profiles#steady -o stability.html"})
final class StabilityCommand implements Callable<Integer> {
    @Parameters(
            arity = "1..*",
            paramLabel = "INPUT",
            description = "Profiles or folders of them, with #PHASE for one phase. Each file is one run.")
    private List<String> inputs = new ArrayList<>();

    @Mixin
    private ReportOptions options = new ReportOptions();

    @Override
    public Integer call() {
        Reports reports = options.prepare();
        List<ProfileSource> runs =
                new ProfileInputs().withNotices(Messages::say).resolve(inputs);
        Stability stability = Stability.of(runs);
        BlendForecast forecast = BlendForecast.of(runs).orElse(null);
        options.write(out -> reports.stability(stability, forecast, out));
        return 0;
    }
}
