package dev.pgo.cli.internal.command;

import dev.pgo.cli.internal.console.Messages;
import dev.pgo.cli.internal.console.ProgressBar;
import dev.pgo.diff.runs.Mixture;
import dev.pgo.diff.runs.Stability;
import dev.pgo.format.ProfileSource;
import dev.pgo.merge.BlendForecast;
import dev.pgo.report.Reports;
import dev.pgo.report.internal.notice.Notices;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** {@code pgo stability}. */
final class StabilityCommand implements Callable<Integer> {
    private final PositionalParamSpec inputs = Specs.arguments(
            "0..*", "1..*", "INPUT", "Profiles or folders of them, with #PHASE for one phase. Each file is one run.");
    private final ReportOptions options = new ReportOptions();

    CommandSpec spec() {
        CommandSpec spec = Specs.command(
                this,
                "Says how far the runs of one workload differ.",
                "It names the methods and decisions that vary and the runs that are outliers. If the runs span several"
                        + " days, it replays blends of 1, 2, 3, 5 and 7 days, and holding, and recommends a command.");
        options.addTo(spec.addPositional(inputs));
        return Specs.withExamples(spec, "pgo stability runs", "pgo stability profiles#steady -o stability.html");
    }

    @Override
    public Integer call() {
        List<String> typed = inputs.getValue();
        List<ProfileSource> given = options.resolve(typed);
        Reports reports = options.prepare();
        Mixture.Watch watch;
        Stability stability;
        BlendForecast forecast;
        try (ProgressBar bar = new ProgressBar()) {
            watch = new Mixture.Watch(bar.reading(given));
            List<ProfileSource> runs = watch.sources();
            stability = Stability.of(runs);
            forecast = BlendForecast.of(runs, stability)
                    .map(found -> found.withArguments(typed))
                    .orElse(null);
        }
        for (Mixture mixture : watch.found()) {
            // Over several days, code is expected to change.
            if (forecast == null || mixture.kind() != Mixture.Kind.BUILDS) {
                Messages.warn(Notices.of(mixture));
            }
        }
        options.write(out -> reports.stability(stability, forecast, out));
        return 0;
    }
}
