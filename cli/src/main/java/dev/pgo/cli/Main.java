package dev.pgo.cli;

import dev.pgo.cli.internal.command.CollectCommand;
import dev.pgo.cli.internal.command.ConvertCommand;
import dev.pgo.cli.internal.command.MergeCommand;
import dev.pgo.format.ProfileWriter;
import dev.pgo.format.support.ProfileException;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The {@code pgo} command. */
@Command(
        name = "pgo",
        version = ProfileWriter.PRODUCER,
        mixinStandardHelpOptions = true,
        subcommands = {CollectCommand.class, MergeCommand.class, ConvertCommand.class},
        description = "Collects, compares and blends profiles for profile-guided optimisation.")
public final class Main {
    private Main() {}

    /** Runs one command and exits with its status. */
    public static void main(String[] args) {
        CommandLine line = new CommandLine(new Main());
        line.setExpandAtFiles(false);
        line.setExecutionExceptionHandler((e, command, parsed) -> {
            if (!(e instanceof ProfileException)) {
                throw e;
            }
            command.getErr().println("pgo: " + e.getMessage());
            return CommandLine.ExitCode.USAGE;
        });
        System.exit(line.execute(args));
    }
}
