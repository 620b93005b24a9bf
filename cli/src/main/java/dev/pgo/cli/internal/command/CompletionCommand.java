package dev.pgo.cli.internal.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pgo.cli.internal.console.StandardOutput;
import java.util.concurrent.Callable;
import picocli.AutoComplete;
import picocli.CommandLine.Model.CommandSpec;

/** {@code pgo completion}. */
final class CompletionCommand implements Callable<Integer> {
    CommandSpec spec() {
        return Specs.withExamples(
                Specs.command(this, "Prints a completion script for bash and zsh."), "source <(pgo completion)");
    }

    @Override
    public Integer call() {
        String script = AutoComplete.bash("pgo", PgoCommand.parser());
        StandardOutput.write(out -> out.write(script.getBytes(UTF_8)));
        return 0;
    }
}
