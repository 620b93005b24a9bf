package dev.pgo.cli.internal.command;

import dev.pgo.cli.internal.console.Messages;
import dev.pgo.cli.internal.console.ProgressBar;
import dev.pgo.cli.internal.console.Terminal;
import dev.pgo.format.support.ProfileException;
import dev.pgo.format.support.Times;
import dev.pgo.interop.ProfileFiles;
import dev.pgo.interop.ProfileOutput;
import dev.pgo.merge.Merge;
import dev.pgo.merge.MergeInput;
import dev.pgo.merge.MergeOptions;
import dev.pgo.merge.MergeResult;
import dev.pgo.report.Format;
import dev.pgo.report.Reports;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParameterException;

/** {@code pgo merge}. */
final class MergeCommand implements Callable<Integer> {
    private final PositionalParamSpec inputs = Specs.argument(
                    "0..*", "INPUT", "A profile, a folder of them, or either with #PHASE. Default: profiles/.")
            .required(false)
            .arity("0..*")
            .type(List.class)
            .auxiliaryTypes(String.class)
            .build();
    private final OptionSpec output = Specs.option(
                    "--output",
                    "FILE",
                    "The result, in the format that its ending names: " + ProfileFiles.outputEndings()
                            + ". Default: merged.prof.")
            .names("-o", "--output")
            .type(Path.class)
            .build();
    private final OptionSpec weighted = Specs.option(
                    "--weight",
                    "W,FILE",
                    "An input whose counts are multiplied by W, such as 3 or 0.5. In a blend, W weighs it against the"
                            + " other inputs of its day.")
            .type(List.class)
            .auxiliaryTypes(MergeInputs.Weighted.class)
            .converters(new MergeInputs.WeightConverter())
            .build();
    private final OptionSpec normalize = Specs.flag("--normalize", "First scale each input to the inputs' mean total.");
    private final OptionSpec skipBad = new InputOptions().skipBad;
    private final OptionSpec blendDays = Specs.option(
                    "--blend-days",
                    "N",
                    "Blend the last N UTC calendar days, by the time stored in each profile or the date in its path.")
            .type(Integer.class)
            .build();
    private final OptionSpec halfLife = Specs.option(
                    "--half-life", "DAYS", "In a blend, halve a day's share for each DAYS of its age.")
            .type(Double.class)
            .build();
    private final OptionSpec asOf = Specs.option(
                    "--as-of", "DATE", "The blend's last day, such as 2026-03-01. Default: the newest input's.")
            .type(Instant.class)
            .converters(new When())
            .build();
    private final HoldOptions hold = new HoldOptions();
    private final CommandSpec spec = Specs.command(
            this,
            "Adds profiles up, blends the last few days, and holds a published profile steady.",
            "A sum keeps every version of each method. A blend gives each day an equal share and carries the counts of"
                    + " older builds onto the newest code. The order of the inputs does not change the result.");

    CommandSpec spec() {
        spec.addPositional(inputs);
        List.of(output, weighted, normalize, skipBad, blendDays, halfLife, asOf).forEach(spec::addOption);
        hold.addTo(spec);
        return Specs.withExamples(
                spec,
                "pgo merge profiles/ --blend-days 3 --hold app.profdata -o app.profdata",
                "pgo merge runs/ -o all.prof",
                "pgo merge --normalize --weight 3,web.prof batch.prof -o mix.prof",
                "pgo merge profiles/ --blend-days 7 --half-life 2 --as-of 2026-03-01");
    }

    @Override
    public Integer call() throws IOException {
        MergeOptions options = options();
        Path file = Objects.requireNonNullElse(output.getValue(), Path.of("merged.prof"));
        Path published = hold.published();
        List<MergeInput> resolved = MergeInputs.resolve(
                Objects.requireNonNullElse(inputs.getValue(), List.of()),
                Objects.requireNonNullElse(weighted.getValue(), List.of()),
                file,
                published);
        hold.apply(options, resolved, file, spec);
        ProfileOutput target = ProfileOutput.to(file);
        MergeResult result = merge(resolved, options);
        boolean unchanged = result.hold() != null && result.hold().unchanged();
        List<String> dropped = published != null && unchanged
                ? target.copy(published, result.profile())
                : target.write(result.profile());

        // The result is the file, so this goes to standard error.
        StringWriter summary = new StringWriter();
        Reports.as(Format.TEXT)
                .terminal(Terminal.ERR.columns(), Terminal.ERR.hasColour())
                .merge(result, file.toString(), summary);
        System.err.print(summary);
        Reports.warnings(result).forEach(Messages::warn);
        if (!dropped.isEmpty()) {
            Messages.say(file + " has no place for everything: dropped " + String.join("; ", dropped) + ".");
        }
        hold.report(result);
        return 0;
    }

    private MergeResult merge(List<MergeInput> resolved, MergeOptions options) {
        try (ProgressBar bar = new ProgressBar()) {
            return Merge.run(resolved, options.progress(bar::update));
        } catch (ProfileException e) {
            String message = String.valueOf(e.getMessage());
            boolean aboutOneInput = resolved.stream()
                    .anyMatch(input -> message.startsWith(input.source().name() + ": "));
            if (Specs.isSet(skipBad) || resolved.size() == 1 || !aboutOneInput) {
                throw e;
            }
            throw new ProfileException(message.replaceFirst("\\.$", ""), "Or leave it out with --skip-bad.", e);
        }
    }

    private MergeOptions options() {
        MergeOptions options =
                new MergeOptions().normalize(Specs.isSet(normalize)).skipBad(Specs.isSet(skipBad));
        Integer days = blendDays.getValue();
        Double half = halfLife.getValue();
        Instant last = asOf.getValue();
        if (days == null) {
            require(half == null, "--half-life needs --blend-days");
            require(last == null, "--as-of needs --blend-days");
            return options;
        }
        require(days >= 1, "--blend-days must be 1 or more, not " + days);
        options.blendDays(days);
        if (half != null) {
            require(half > 0, "--half-life must be a number of days above zero");
            options.halfLife(half);
        }
        return last == null ? options : options.asOf(Times.day(last));
    }

    private void require(boolean condition, String message) {
        if (!condition) {
            throw new ParameterException(spec.commandLine(), message);
        }
    }
}
