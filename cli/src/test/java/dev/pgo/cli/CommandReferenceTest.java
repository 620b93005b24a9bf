package dev.pgo.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.cli.internal.command.PgoCommand;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;
import picocli.CommandLine.Help.Ansi;

/** Generates {@code docs/commands.md} from the commands' own help, and keeps it current. */
class CommandReferenceTest {
    private static final String UPDATE = "mvn test -Dtest=CommandReferenceTest -Dpgo.update=true";

    private static final String INTRODUCTION = """
            # Commands

            <!-- Generated from the commands by: %s -->

            - An input is a profile in any readable format (told by content), a folder of them (searched recursively), or
              either followed by `#PHASE`.
            - A GLOB matches dotted names. `*` stands for any text, dots included.
            - WHEN is an ISO date or instant. A bare date is UTC.
            - Results go to standard output, and everything else to standard error.
            - The exit status is 0 when done, 1 when a gate failed, and 2 for bad usage or bad input. `collect` exits with
              its command's status.
            """.formatted(UPDATE);

    @Test
    void thePageIsCurrent() throws IOException {
        StringBuilder page = new StringBuilder(INTRODUCTION);
        PgoCommand.parser().setUsageHelpWidth(100).getSubcommands().forEach((name, command) -> {
            String help = command.getUsageMessage(Ansi.OFF).replace(System.lineSeparator(), "\n");
            page.append("\n## pgo %s\n\n```text\n%s```\n".formatted(name, help));
        });
        Path file = Pgo.ROOT.resolve("docs/commands.md");
        if (Boolean.getBoolean("pgo.update")) {
            Files.writeString(file, page);
        }

        assertThat(file).as("to bring it up to date, run: " + UPDATE).hasContent(page.toString());
    }

    @Test
    void everyCommandHasExamplesThatParse() {
        PgoCommand.parser().getSubcommands().forEach((name, command) -> {
            String[] examples = command.getCommandSpec().usageMessage().footer();
            assertThat(examples).as(name).isNotEmpty().allMatch(example -> example.contains("pgo " + name));
            for (String example : examples) {
                if (example.strip().startsWith("pgo ")) {
                    String[] words = example.strip()
                            .replace("'", "")
                            .substring("pgo ".length())
                            .split(" +");
                    CommandLine.ParseResult parsed = PgoCommand.parser().parseArgs(words);
                    assertThat(parsed.subcommand().commandSpec().name()).isEqualTo(name);
                }
            }
        });
    }
}
