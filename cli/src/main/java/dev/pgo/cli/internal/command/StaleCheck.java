package dev.pgo.cli.internal.command;

import dev.pgo.cli.internal.console.Messages;
import dev.pgo.diff.internal.projection.ArmOrder;
import dev.pgo.diff.stale.Staleness;
import dev.pgo.format.ProfileSource;
import dev.pgo.format.model.Profile;
import dev.pgo.report.Reports;
import dev.pgo.report.internal.section.StaleSections;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;

/** {@code pgo diff PROFILE --onto BUILD}. */
final class StaleCheck {

    /** The options that compare two profiles, and have no meaning for one. */
    private static final List<String> OF_TWO = List.of(
            "--per",
            "--include",
            "--decisions",
            "--min-overlap",
            "--min-aligned-overlap",
            "--max-work-growth",
            "--max-allocation-growth",
            "--fail-on");

    private final OptionSpec onto =
            CodeOption.onto("In place of B: say how much of A this newer build would not use, and where.");
    private final OptionSpec limit = Specs.option(
                    "--max-stale", "PERCENT", "With --onto: exit with 1 if over PERCENT of the counts are stale.")
            .type(Double.class)
            .converters(text -> Gates.fraction("--max-stale", text))
            .build();

    void addTo(CommandSpec spec) {
        spec.addOption(onto).addOption(limit);
    }

    /** Returns whether the command line asks for this check and not for a comparison. It refuses a mix of the two. */
    boolean isAsked(boolean hasB) {
        CommandLine line = onto.command().commandLine();
        if (onto.getValue() == null) {
            if (limit.getValue() != null || !hasB) {
                throw new ParameterException(
                        line,
                        limit.getValue() != null ? "--max-stale needs --onto" : "Missing required parameter: 'B'");
            }
            return false;
        }
        if (hasB) {
            throw new ParameterException(line, "--onto takes the place of B: give one profile");
        }
        for (String option : OF_TWO) {
            if (line.getParseResult().hasMatchedOption(option)) {
                throw new ParameterException(line, option + " compares two profiles, and does not go with --onto");
            }
        }
        return true;
    }

    /** Writes the report, and returns the exit status. */
    int run(String input, ReportOptions options) {
        List<ProfileSource> runs = options.resolve(input);
        Reports reports = options.prepare();
        Profile profile = ArmOrder.sum(runs);
        Staleness stale = Staleness.of(input, profile, CodeOption.read(onto.<Path>getValue()));
        Double most = limit.getValue();
        options.write(out -> reports.stale(stale, most, out));
        if (most == null || !stale.exceeds(most)) {
            return 0;
        }
        Messages.say("gate failed: " + StaleSections.gateFailed(stale, most));
        return 1;
    }
}
