package dev.pgo.cli.internal.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pgo.cli.internal.console.StandardOutput;
import java.util.concurrent.Callable;
import picocli.AutoComplete;
import picocli.CommandLine.Command;

/** {@code pgo completion}. */
@Command(
        name = "completion",
        description = "Prints a completion script for bash and zsh.",
        footerHeading = "%nExamples:%n",
        footer = "  source <(pgo completion)")
final class CompletionCommand implements Callable<Integer> {
    @Override
    public Integer call() {
        String script = AutoComplete.bash("pgo", PgoCommand.parser());
        StandardOutput.write(out -> out.write(script.getBytes(UTF_8)));
        return 0;
    }
}
