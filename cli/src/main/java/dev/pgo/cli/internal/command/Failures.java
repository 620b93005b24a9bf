package dev.pgo.cli.internal.command;

import dev.pgo.cli.internal.console.Messages;
import dev.pgo.format.support.ProfileException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IExecutionExceptionHandler;
import picocli.CommandLine.IParameterExceptionHandler;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** The one place where exceptions become messages. The status is always 2, since 1 means that a gate failed. */
final class Failures implements IParameterExceptionHandler, IExecutionExceptionHandler {
    @Override
    public int handleParseException(ParameterException e, String[] args) {
        CommandLine command = e.getCommandLine();
        if (args.length == 0) {
            command.usage(System.err, CommandLine.Help.Ansi.OFF);
            return ExitCode.USAGE;
        }
        String problem = String.valueOf(e.getMessage());
        String suggestion = "";
        if (e instanceof UnmatchedArgumentException unmatched) {
            if (!unmatched.isUnknownOption() && !unmatched.getUnmatched().isEmpty()) {
                problem = (command.getParent() == null ? "Unknown command: '" : "One argument too many: '")
                        + unmatched.getUnmatched().get(0) + "'";
            }
            List<String> close = unmatched.getSuggestions();
            suggestion = close.isEmpty() ? "" : " Did you mean '" + close.get(0) + "'?";
        }
        Messages.say(problem + (problem.endsWith(".") ? "" : ".") + suggestion + " See '"
                + command.getCommandSpec().qualifiedName() + " --help'.");
        return ExitCode.USAGE;
    }

    @Override
    public int handleExecutionException(Exception e, CommandLine command, ParseResult parsed) {
        return report(
                e instanceof ProfileException fault && couldSkip(fault, parsed)
                        ? fault.or("Or leave it out with " + InputOptions.SKIP_BAD + ".")
                        : e);
    }

    /** Returns whether a fault is that of one input among others, which the command could leave out. */
    private static boolean couldSkip(ProfileException fault, ParseResult parsed) {
        ParseResult command = parsed.subcommand();
        return fault.input() != null
                && command != null
                && command.commandSpec().findOption(InputOptions.SKIP_BAD) != null
                && !command.hasMatchedOption(InputOptions.SKIP_BAD)
                && command.matchedArgs().stream()
                        .filter(argument -> !argument.isMultiValue()
                                || argument.originalStringValues().size() == 1)
                        .noneMatch(argument -> argument.originalStringValues().contains(fault.input()));
    }

    static int report(Throwable failure) {
        Messages.say(explain(failure));
        if (Boolean.getBoolean("pgo.trace")) {
            failure.printStackTrace(System.err);
        }
        return ExitCode.USAGE;
    }

    // Worker threads wrap what they throw, so the causes count too.
    private static String explain(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof ProfileException) {
                return String.valueOf(cause.getMessage());
            }
            if (cause instanceof OutOfMemoryError) {
                return "out of memory with a heap of " + (Runtime.getRuntime().maxMemory() >> 20)
                        + " MiB. Allow more, as in PGO_OPTS=-Xmx8g.";
            }
        }
        if (failure instanceof IOException || failure instanceof UncheckedIOException) {
            return "input or output failed: " + failure.getMessage();
        }
        return "internal error: " + failure + ". Please report it, with the output under PGO_OPTS=-Dpgo.trace=true.";
    }
}
