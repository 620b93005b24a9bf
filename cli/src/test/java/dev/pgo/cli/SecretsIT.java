package dev.pgo.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.cli.programs.Echo;
import dev.pgo.format.ProfileReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** No argument of a command gets into what people pass around. */
class SecretsIT {
    private static final String ECHO = Echo.class.getName();

    @TempDir
    Path folder;

    @Test
    void aNewProfileAndTheMessagesHoldNoArgument() throws IOException {
        Pgo pgo = new Pgo(folder).with("CLASSPATH", System.getProperty("java.class.path"));
        String agent = "-javaagent:" + Pgo.ROOT.resolve("profile-collector/target/pgo-agent.jar") + "=output=hand.prof";
        String job = " -Ddb.password=hunter2 " + ECHO + " 1 exit 0 --token hunter2 </dev/null";

        Pgo.Result result = pgo.shell("pgo collect -o script.prof sh -c 'java" + job + "' && java " + agent + job
                        + " && pgo collect 'java" + job + "'")
                .exited(2);

        assertThat(result.err()).contains("cannot run 'java ...'").doesNotContain("hunter2");
        for (String file : List.of("script.prof", "hand.prof")) {
            assertThat(content(folder.resolve(file))).doesNotContain("hunter2");
            assertThat(new ProfileReader().readHeader(folder.resolve(file)).command())
                    .contains(ECHO);
        }
    }

    /** The stored profile is of {@code java -cp classes shop.Shop weekday}. */
    @Test
    void onlyItsOwnJsonRepeatsWhatAnOlderFileHolds() throws IOException {
        Path old = Pgo.ROOT.resolve("cli/src/test/resources/released/phases.prof");
        assertThat(InProcess.json("show", old).get("command").toString()).contains("weekday");

        for (String report : List.of("a.txt", "a.md", "a.html")) {
            InProcess.run("show", old, "-o", folder.resolve("show-" + report));
            InProcess.run("diff", old, old, "-o", folder.resolve("diff-" + report));
        }
        InProcess.run("diff", old, old, "-o", folder.resolve("diff.json"));
        InProcess.run("merge", old, "-o", folder.resolve("merged.prof"));
        InProcess.run("convert", old, "-o", folder.resolve("converted.prof"));
        InProcess.run("convert", old, "-o", folder.resolve("converted.pb.gz"));

        assertThat(folder.resolve("show-a.txt")).content().contains("java shop.Shop arguments:");
        for (String name : folder.toFile().list()) {
            assertThat(content(folder.resolve(name)).contains("weekday"))
                    .as(name)
                    .isFalse();
        }
    }

    private static String content(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return new String(
                    (file.toString().endsWith(".gz") ? new GZIPInputStream(in) : in).readAllBytes(), ISO_8859_1);
        }
    }
}
