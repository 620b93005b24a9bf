package dev.pgo.cli.internal.command;

import dev.pgo.cli.internal.console.Terminal;
import dev.pgo.format.ProfileWriter;
import java.util.LinkedHashMap;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** {@code pgo} itself: the list of commands, and the settings that they all share. */
@Command(
        name = "pgo",
        version = ProfileWriter.PRODUCER,
        mixinStandardHelpOptions = true,
        synopsisSubcommandLabel = "COMMAND",
        description = "Collects, compares and blends profiles for profile-guided optimisation.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  pgo collect -o before.prof -- java -jar app.jar",
            "  pgo diff before.prof after.prof",
            "  pgo diff --help"
        })
public final class PgoCommand {
    private PgoCommand() {}

    /** Runs one command line and returns its exit status. */
    public static int execute(String... args) {
        try {
            return parser(args.length == 0 ? "" : args[0]).execute(args);
        } catch (OutOfMemoryError e) {
            return Failures.report(e);
        }
    }

    /** Returns a parser that knows every command. */
    public static CommandLine parser() {
        return parser("");
    }

    private static Map<String, Class<?>> commands() {
        Map<String, Class<?>> commands = new LinkedHashMap<>();
        commands.put("collect", CollectCommand.class);
        commands.put("show", ShowCommand.class);
        commands.put("diff", DiffCommand.class);
        commands.put("merge", MergeCommand.class);
        commands.put("stability", StabilityCommand.class);
        commands.put("convert", ConvertCommand.class);
        commands.put("completion", CompletionCommand.class);
        return commands;
    }

    /** Reading a command's annotations is much of the start-up time, so only the one that was asked for is read. */
    private static CommandLine parser(String wanted) {
        System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
        System.setProperty("picocli.disable.closures", "true");
        CommandLine pgo = new CommandLine(new PgoCommand());
        Map<String, Class<?>> commands = commands();
        for (Map.Entry<String, Class<?>> command : commands.entrySet()) {
            if (command.getKey().equals(wanted) || !commands.containsKey(wanted)) {
                pgo.addSubcommand(withHelp(new CommandLine(command.getValue())));
            }
        }
        Failures failures = new Failures();
        return pgo.setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setUsageHelpWidth(Math.max(60, Math.min(100, Terminal.OUT.columns())))
                .setUsageHelpLongOptionsMaxWidth(26)
                .setColorScheme(Help.defaultColorScheme(Terminal.OUT.hasColour() ? Help.Ansi.ON : Help.Ansi.OFF))
                .setParameterExceptionHandler(failures)
                .setExecutionExceptionHandler(failures);
    }

    private static CommandLine withHelp(CommandLine command) {
        CommandSpec spec = command.getCommandSpec();
        if (spec.findOption("--help") == null) {
            spec.addOption(OptionSpec.builder("-h", "--help")
                    .usageHelp(true)
                    .description("Show this help message and exit.")
                    .build());
        }
        spec.version(ProfileWriter.PRODUCER).usageMessage().sortOptions(false).sortSynopsis(false);
        return command;
    }
}
