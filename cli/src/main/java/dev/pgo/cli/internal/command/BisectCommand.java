package dev.pgo.cli.internal.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pgo.cli.internal.bisect.CommandJudge;
import dev.pgo.cli.internal.console.Messages;
import dev.pgo.collector.AgentOptions;
import dev.pgo.diff.internal.projection.ArmOrder;
import dev.pgo.format.ProfileSource;
import dev.pgo.format.support.ProfileException;
import dev.pgo.interop.ProfileOutput;
import dev.pgo.interop.internal.ProfileFiles;
import dev.pgo.merge.bisect.Bisect;
import dev.pgo.merge.bisect.BisectResult;
import dev.pgo.report.Reports;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** {@code pgo bisect}. */
final class BisectCommand implements Callable<Integer> {
    private final PositionalParamSpec goodArgument = Specs.argument(
                    "0", "GOOD", "The profile that gives the good result.")
            .build();
    private final PositionalParamSpec badArgument =
            Specs.argument("1", "BAD", "The one that gives the bad result.").build();
    private final PositionalParamSpec commandArgument = Specs.arguments(
            "2..*",
            "1..*",
            "COMMAND",
            "After --: builds with the profile at {} and tests. Exit 0 is good, 125 cannot tell, any other below 128 bad.");
    private final OptionSpec measure =
            Specs.flag("--measure", "Go by the last number that COMMAND prints, such as a time. It may be noisy.");
    private final OptionSpec repairedOption = Specs.option(
                    "--repaired", "FILE", "Write BAD with the culprits' records from GOOD.")
            .type(Path.class)
            .build();
    private final OptionSpec limitOption = Specs.option(
                    "--timeout",
                    "DURATION",
                    "Stop a run of COMMAND after so long, such as 10m, and count it as cannot tell.")
            .type(Duration.class)
            .converters(Specs.parsing(AgentOptions::duration))
            .build();
    private final ReportOptions options = new ReportOptions();

    CommandSpec spec() {
        CommandSpec spec = Specs.command(
                this,
                "Finds the methods whose records make one profile worse than another.",
                "It gives COMMAND mixes of the two, in BAD's format. If it is interrupted, the same command line resumes.");
        spec.addPositional(goodArgument).addPositional(badArgument).addPositional(commandArgument);
        options.addTo(spec.addOption(measure).addOption(repairedOption).addOption(limitOption));
        return Specs.withExamples(
                spec,
                "pgo bisect old.profdata new.profdata -- ./build-and-test.sh {}",
                "pgo bisect old.pgo new.pgo --measure --repaired default.pgo -- ./time.sh {}");
    }

    @Override
    public Integer call() {
        String good = goodArgument.getValue();
        String bad = badArgument.getValue();
        List<String> command = commandArgument.getValue();
        Path repairedFile = repairedOption.getValue();
        if (command.stream().noneMatch(word -> word.contains(CommandJudge.PLACE))) {
            throw new ProfileException(
                    "the command has no {}, so it would never see a mixed profile",
                    "Put {} where it takes the profile's path.");
        }
        List<ProfileSource> goodRuns = options.resolve(good);
        List<ProfileSource> badRuns = options.resolve(bad);
        Reports reports = options.prepare();
        Bisect bisect = new Bisect(
                ProfileSource.of(good, ArmOrder.sum(goodRuns)), ProfileSource.of(bad, ArmOrder.sum(badRuns)));
        options.checkCode();
        ProfileOutput repaired = repairedFile == null ? null : ProfileOutput.to(repairedFile);
        if (repairedFile != null) {
            ProfileOutput.to(repairedFile).requirePhasesKept(goodRuns);
            ProfileOutput.to(repairedFile).requirePhasesKept(badRuns);
        }

        String ending = ProfileFiles.outputEnding(badRuns.get(0).file().orElseThrow());
        CommandJudge judge = new CommandJudge(command, ending, limitOption.getValue());
        String question = List.of(good, bad, Specs.isSet(measure), command).toString();
        Path journal = Path.of(".pgo-bisect-"
                + UUID.nameUUIDFromBytes(question.getBytes(UTF_8)).toString().substring(0, 8));
        bisect.journal(journal).progress(next -> judge.announce(next, journal));
        BisectResult result = Specs.isSet(measure) ? bisect.measure(judge::measure) : bisect.judge(judge::judge);
        if (!result.outcome().conclusive()) {
            judge.showOutput();
            throw new ProfileException(Reports.headline(result).replaceFirst("\\.$", ""), remedy(result));
        }

        options.write(out -> reports.bisect(result, out));
        if (repaired != null && result.culprits().isEmpty()) {
            Messages.warn(repairedFile + " was not written, as there is no culprit to repair");
        } else if (repaired != null) {
            repaired.write(result.repaired()).forEach(what -> Messages.say("dropped " + what));
            Messages.say("wrote " + repairedFile);
        }
        return 0;
    }

    private static String remedy(BisectResult result) {
        return switch (result.outcome()) {
            case EQUAL_PROFILES -> "Look for a change in the code or the machine.";
            case DRIFTING -> "Use a quieter machine, or have it print a count of instructions in place of a time.";
            case FLAKY -> "Have it print a number, and use --measure.";
            case SAME_LEVEL -> "Check that the command builds with the profile at {}, or make it less noisy.";
            default -> "Check the order of the two, and that the command builds with the profile at {}.";
        };
    }
}
