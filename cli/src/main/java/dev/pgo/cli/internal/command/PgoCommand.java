package dev.pgo.cli.internal.command;

import dev.pgo.cli.internal.console.Terminal;
import dev.pgo.format.ProfileWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** {@code pgo} itself: the list of commands, and the settings that they all share. */
public final class PgoCommand {
    private static final List<String> COMMANDS =
            List.of("collect", "show", "diff", "merge", "stability", "bisect", "convert", "completion");

    private PgoCommand() {}

    /** Runs one command line and returns its exit status. */
    public static int execute(String... args) {
        try {
            return parser(args.length == 0 ? "" : args[0]).execute(withHelpAsOption(args));
        } catch (Error e) {
            // picocli hands only exceptions to its handler.
            return Failures.report(e);
        }
    }

    /** People type {@code pgo help diff} as often as {@code pgo diff --help}. */
    private static String[] withHelpAsOption(String[] args) {
        if (args.length == 0 || !args[0].equals("help")) {
            return args;
        }
        return args.length == 1 ? new String[] {"--help"} : new String[] {args[1], "--help"};
    }

    /** Returns a parser that knows every command. */
    public static CommandLine parser() {
        return parser("");
    }

    private static Object command(String name) {
        return switch (name) {
            case "collect" -> new CollectCommand().spec();
            case "show" -> new ShowCommand().spec();
            case "diff" -> new DiffCommand().spec();
            case "merge" -> new MergeCommand().spec();
            case "stability" -> new StabilityCommand().spec();
            case "bisect" -> new BisectCommand().spec();
            case "convert" -> new ConvertCommand().spec();
            case "completion" -> new CompletionCommand().spec();
            default -> throw new IllegalArgumentException(name);
        };
    }

    private static CommandSpec root() {
        CommandSpec spec = CommandSpec.create().name("pgo");
        spec.usageMessage()
                .synopsisSubcommandLabel("COMMAND")
                .description("Collects, compares and blends profiles for profile-guided optimisation.");
        spec.addOption(OptionSpec.builder("-V", "--version")
                .versionHelp(true)
                .description("Show the version and exit.")
                .build());
        return Specs.withExamples(
                spec,
                "pgo collect -o before.prof -- java -jar app.jar",
                "pgo diff before.prof after.prof",
                "pgo diff --help");
    }

    /** Building a command is much of the start-up time, so only the one that was asked for is built. */
    private static CommandLine parser(String wanted) {
        System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
        System.setProperty("picocli.disable.closures", "true");
        CommandLine pgo = withHelp(new CommandLine(root()));
        for (String name : COMMANDS.contains(wanted) ? List.of(wanted) : COMMANDS) {
            pgo.addSubcommand(name, withHelp(new CommandLine(command(name))));
        }
        Failures failures = new Failures();
        return pgo.setExpandAtFiles(false)
                .registerConverter(Path.class, PgoCommand::path)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setUsageHelpWidth(Math.max(60, Math.min(100, Terminal.OUT.columns())))
                .setUsageHelpLongOptionsMaxWidth(26)
                .setColorScheme(Help.defaultColorScheme(Terminal.OUT.hasColour() ? Help.Ansi.ON : Help.Ansi.OFF))
                .setParameterExceptionHandler(failures)
                .setExecutionExceptionHandler(failures);
    }

    /** A path drops its last slash, which is all that tells a new folder such as {@code gcc-12.2/} from a file. */
    private static Path path(String text) {
        Path path = Path.of(text);
        boolean looksLikeFile = String.valueOf(path.getFileName()).contains(".") && !Files.isDirectory(path);
        return text.endsWith("/") && looksLikeFile ? path.resolve(".") : path;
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
