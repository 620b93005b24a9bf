package dev.pgo.cli.internal.command;

import dev.pgo.cli.internal.console.Messages;
import dev.pgo.diff.summary.ProfileSummary;
import dev.pgo.diff.summary.Summarizer;
import dev.pgo.format.ProfileSource;
import dev.pgo.format.support.ProfileException;
import dev.pgo.interop.ProfileInputs;
import dev.pgo.report.Reports;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code pgo show}. */
@Command(
        name = "show",
        description = {
            "Shows a profile's header, hottest methods and memory.",
            "With --method it shows the blocks, branch odds and receivers of single methods."
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  pgo show run.prof --top 30",
            "  pgo show run.prof --method Cart.total --sources src",
            "  pgo show run.prof#steady --per Checkout.charge"
        })
final class ShowCommand implements Callable<Integer> {
    @Parameters(paramLabel = "PROFILE", description = "A profile, or a folder to add up, with #PHASE for one phase.")
    private String input = "";

    @Option(
            names = "--method",
            paramLabel = "GLOB",
            description = "Look inside the methods that match, with or without package and parameters: Cart.total,"
                    + " 'Cart.total(List)', 'com.acme.*'.")
    private @Nullable String method;

    @Option(
            names = "--per",
            paramLabel = "METHOD",
            description = "Give figures per operation, by dividing by this method's entries.")
    private @Nullable String per;

    @Mixin
    private ReportOptions options = new ReportOptions();

    @Override
    public Integer call() {
        Reports reports = options.prepare();
        List<ProfileSource> sources =
                new ProfileInputs().withNotices(Messages::say).resolve(input);
        Summarizer summarizer = new Summarizer();
        if (per != null) {
            summarizer = summarizer.per(MethodPatterns.glob(per, sources.get(0)));
        }
        if (method == null) {
            ProfileSummary summary = summarizer.summarize(sources);
            options.write(out -> reports.show(summary, out));
            return 0;
        }
        ProfileSummary selected = summarizer
                .selecting(MethodPatterns.glob(method, sources.get(0)))
                .summarize(sources);
        if (selected.methods().isEmpty() && selected.skipped().isEmpty()) {
            throw new ProfileException(
                    input + ": no method matches '" + method + "'",
                    "Give a class and a method, as in Cart.total, or use * for any text, as in '*total*'.");
        }
        options.write(out -> reports.showMethods(selected, out));
        return 0;
    }
}
