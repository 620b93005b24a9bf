package dev.pgo.cli.internal.command;

import dev.pgo.cli.internal.console.Messages;
import dev.pgo.diff.runs.Mixture;
import dev.pgo.diff.summary.ProfileSummary;
import dev.pgo.diff.summary.Summarizer;
import dev.pgo.format.ProfileSource;
import dev.pgo.format.support.ProfileException;
import dev.pgo.report.Reports;
import dev.pgo.report.internal.notice.Notices;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** {@code pgo show}. */
final class ShowCommand implements Callable<Integer> {
    private final PositionalParamSpec profile = Specs.argument(
                    "0", "PROFILE", "A profile, or a folder to add up, with #PHASE for one phase.")
            .build();
    private final OptionSpec methods = Specs.option(
                    "--method",
                    "GLOB",
                    "Look inside the methods that match, with or without package and parameters: Cart.total,"
                            + " 'Cart.total(List)', 'com.acme.*'.")
            .build();
    private final OptionSpec operation = Specs.option(
                    "--per",
                    "METHOD",
                    "Give figures per operation, by dividing the whole profile by this method's calls.")
            .build();
    private final ReportOptions options = new ReportOptions();

    CommandSpec spec() {
        CommandSpec spec = Specs.command(
                this,
                "Shows a profile's header, hottest methods, work and memory.",
                "With --method it shows the callers, callees, blocks, branch odds and receivers of single methods.");
        options.addTo(spec.addPositional(profile).addOption(methods).addOption(operation));
        return Specs.withExamples(
                spec,
                "pgo show run.prof --top 30",
                "pgo show run.prof --method Cart.total --sources src",
                "pgo show run.prof#steady --per Checkout.charge");
    }

    @Override
    public Integer call() {
        String input = profile.getValue();
        String method = methods.getValue();
        String per = operation.getValue();

        List<ProfileSource> sources = options.resolve(input);
        Reports reports = options.prepare();
        Mixture.Watch watch = new Mixture.Watch(sources);
        Summarizer summarizer = new Summarizer();
        if (per != null) {
            summarizer = summarizer.per(per);
        }
        if (method != null) {
            summarizer = summarizer.selecting(method);
        }
        ProfileSummary summary = summarizer.summarize(watch.sources());
        watch.found().forEach(mixture -> Messages.warn(Notices.of(mixture)));
        if (method == null) {
            options.write(out -> reports.show(summary, out));
            return 0;
        }
        if (summary.methods().isEmpty() && summary.skipped().isEmpty()) {
            throw new ProfileException(
                    input + ": no method matches '" + method + "'",
                    "Give a class and a method, as in Cart.total, or use * for any text, as in '*total*'.");
        }
        options.write(out -> reports.showMethods(summary, out));
        return 0;
    }
}
