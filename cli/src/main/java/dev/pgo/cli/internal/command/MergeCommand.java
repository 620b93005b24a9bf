package dev.pgo.cli.internal.command;

import dev.pgo.cli.internal.console.Messages;
import dev.pgo.cli.internal.console.ProgressBar;
import dev.pgo.format.support.ProfileException;
import dev.pgo.format.support.Times;
import dev.pgo.interop.ProfileOutput;
import dev.pgo.merge.Merge;
import dev.pgo.merge.MergeInput;
import dev.pgo.merge.MergeOptions;
import dev.pgo.merge.MergeResult;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code pgo merge}. */
@Command(
        name = "merge",
        description = {
            "Adds profiles up, or blends the last few days into one steady profile.",
            "A sum keeps every version of each method. A blend gives each day an equal share and carries the counts of"
                    + " older builds onto the newest code. The order of the inputs does not change the result."
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  pgo merge --blend-days 3",
            "  pgo merge runs/ -o all.prof",
            "  pgo merge --normalize --weight 3,web.prof batch.prof -o mix.prof",
            "  pgo merge profiles/ --blend-days 7 --half-life 2 --as-of 2026-03-01"
        })
public final class MergeCommand implements Callable<Integer> {
    @Spec
    @SuppressWarnings("NullAway.Init") // Set by picocli.
    private CommandSpec spec;

    @Parameters(
            paramLabel = "INPUT",
            description = "A profile, a folder of them, or either with #PHASE. Default: profiles/.")
    private List<String> inputs = new ArrayList<>();

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "The result, in the format that its ending names: .prof, .proftext, .iprof or .pb.gz."
                    + " Default: merged.prof.")
    private Path output = Path.of("merged.prof");

    @Option(
            names = "--weight",
            paramLabel = "W,FILE",
            converter = MergeInputs.WeightConverter.class,
            description = "An input whose counts are multiplied by W, such as 3 or 0.5. In a blend, W weighs it against"
                    + " the other inputs of its day.")
    private List<MergeInputs.Weighted> weighted = new ArrayList<>();

    @Option(names = "--normalize", description = "First scale each input to the inputs' mean total.")
    private boolean normalize;

    @Option(names = "--skip-bad", description = "Leave out inputs that cannot be read, and say which.")
    private boolean skipBad;

    @Option(
            names = "--blend-days",
            paramLabel = "N",
            description = "Blend the last N UTC calendar days, by the time stored in each profile.")
    private @Nullable Integer blendDays;

    @Option(
            names = "--half-life",
            paramLabel = "DAYS",
            description = "In a blend, halve a day's share for each DAYS of its age.")
    private @Nullable Double halfLife;

    @Option(
            names = "--as-of",
            paramLabel = "DATE",
            converter = When.class,
            description = "The blend's last day, such as 2026-03-01. Default: the newest input's.")
    private @Nullable Instant asOf;

    @Override
    public Integer call() {
        MergeOptions options = options();
        List<MergeInput> resolved = MergeInputs.resolve(inputs, weighted, output);
        ProfileOutput target = ProfileOutput.to(output);
        MergeResult result = merge(resolved, options);
        List<String> dropped = target.write(result.profile());
        MergeSummary.print(result, output);
        if (!dropped.isEmpty()) {
            Messages.say(output + " cannot hold everything: dropped " + String.join("; ", dropped) + ".");
        }
        return ExitCode.OK;
    }

    private MergeResult merge(List<MergeInput> resolved, MergeOptions options) {
        try (ProgressBar bar = new ProgressBar()) {
            return Merge.run(resolved, options.progress(bar::update));
        } catch (ProfileException e) {
            String message = String.valueOf(e.getMessage());
            boolean aboutOneInput = resolved.stream()
                    .anyMatch(input -> message.startsWith(input.source().name() + ": "));
            if (skipBad || resolved.size() == 1 || !aboutOneInput) {
                throw e;
            }
            throw new ProfileException(message.replaceFirst("\\.$", ""), "Or leave it out with --skip-bad.", e);
        }
    }

    private MergeOptions options() {
        MergeOptions options = new MergeOptions().normalize(normalize).skipBad(skipBad);
        if (blendDays == null) {
            require(halfLife == null, "--half-life needs --blend-days");
            require(asOf == null, "--as-of needs --blend-days");
            return options;
        }
        require(blendDays >= 1, "--blend-days must be 1 or more, not " + blendDays);
        options.blendDays(blendDays);
        if (halfLife != null) {
            require(halfLife > 0, "--half-life must be a number of days above zero");
            options.halfLife(halfLife);
        }
        return asOf == null ? options : options.asOf(Times.day(asOf));
    }

    private void require(boolean condition, String message) {
        if (!condition) {
            throw new ParameterException(spec.commandLine(), message);
        }
    }
}
