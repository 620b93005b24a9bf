package dev.pgo.cli.internal.command;

import dev.pgo.cli.internal.console.Messages;
import dev.pgo.format.ProfileSource;
import dev.pgo.format.internal.derived.Unreachable;
import dev.pgo.format.internal.plumbing.Times;
import dev.pgo.format.model.Profile;
import dev.pgo.interop.ProfileOutput;
import dev.pgo.interop.internal.ProfileFiles;
import dev.pgo.merge.Merge;
import dev.pgo.merge.MergeInput;
import dev.pgo.merge.MergeOptions;
import dev.pgo.merge.MergeResult;
import dev.pgo.report.Reports;
import dev.pgo.report.internal.words.Numbers;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** {@code pgo convert}. */
final class ConvertCommand implements Callable<Integer> {
    private final PositionalParamSpec inputArgument = Specs.argument(
                    "0", "INPUT", "A profile, or a folder to add up, with #PHASE for one phase.")
            .build();
    private final OptionSpec fileOption = Specs.output(
                    "Its ending picks the format: " + ProfileFiles.outputEndings() + ".")
            .required(true)
            .build();
    private final OptionSpec timeOption = Specs.option(
                    "--time",
                    "WHEN",
                    "The time to store, which blends go by: an ISO date or instant. A bare date is UTC.")
            .type(Instant.class)
            .converters(Specs.parsing(Times::parse))
            .build();
    private final InputOptions inputs = new InputOptions();

    CommandSpec spec() {
        CommandSpec spec = Specs.command(
                this,
                "Writes a profile in another format, or gives it a time.",
                "It tells the input's format by its content, and says what the conversion drops.");
        spec.addPositional(inputArgument)
                .addOption(fileOption)
                .addOption(timeOption)
                .addOption(inputs.code.spec)
                .addOption(inputs.skipBad);
        return Specs.withExamples(
                spec,
                "pgo convert app.mibc -o profiles/monday.prof --time 2026-03-02",
                "pgo convert run.prof#steady -o steady.pb.gz");
    }

    @Override
    public Integer call() {
        String input = inputArgument.getValue();
        Path file = fileOption.getValue();
        Instant time = timeOption.getValue();
        ProfileOutput output = ProfileOutput.to(file);
        inputs.exclude(file);
        List<ProfileSource> sources = inputs.resolve(List.of(input), false);
        output.requirePhasesKept(sources);
        Profile profile = sources.size() == 1 ? sources.get(0).read() : null;
        if (profile == null || !Unreachable.in(profile).isEmpty()) {
            MergeResult sum = Merge.run(sources.stream().map(MergeInput::new).toList(), new MergeOptions());
            Reports.warnings(sum).forEach(Messages::warn);
            profile = sum.profile();
        }
        inputs.code.check();
        if (time != null) {
            profile = profile.withHeader(
                    profile.header().toBuilder().time(time, time).build());
        }
        List<String> dropped = output.write(profile);
        Messages.say("wrote " + file + " from " + Numbers.plural(sources.size(), "profile") + " with "
                + Numbers.plural(profile.methods().size(), "method"));
        if (profile.total() == 0) {
            Messages.warn(input + " has no counts");
        }
        profile.header().notes().forEach(note -> Messages.say("note: " + note));
        if (time != null && !output.storesTime()) {
            Messages.warn(file + " has no place for --time. Put the date in its name, or write a .prof.");
        }
        dropped.forEach(what -> Messages.say("dropped " + what));
        return 0;
    }
}
