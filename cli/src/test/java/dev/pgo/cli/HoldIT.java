package dev.pgo.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HoldIT {
    @TempDir
    Path folder;

    private Pgo pgo;

    @BeforeEach
    void writeThreeQuietDays() throws IOException {
        pgo = new Pgo(folder);
        write("my runs/2026-03-01.proftext", 9_000, 1_000);
        write("my runs/2026-03-02.proftext", 9_100, 1_050);
        write("my runs/2026-03-03.proftext", 8_900, 980);
    }

    private void write(String name, long left, long right) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.writeString(
                folder.resolve(name),
                "# A comment, which only a copy keeps\n:ir\nf\n1\n2\n" + left + "\n" + right
                        + "\n\ng\n1\n1\n20000\n\nh\n1\n1\n30000\n");
    }

    @Test
    void theRecommendedCommandPublishesOnceAndThenLeavesTheFileAlone() throws IOException {
        JsonNode stability = new ObjectMapper()
                .readTree(pgo.run("stability", "my runs", "--format", "json")
                        .succeeded()
                        .out());
        String command = stability.at("/recommended/command").asText();
        assertThat(command).isEqualTo("pgo merge 'my runs' --blend-days 1 --hold app.profdata -o app.profdata");
        // Only f differs from day to day.
        assertThat(stability.at("/churn/1/date").asText()).isEqualTo("2026-03-03");
        assertThat(stability.at("/churn/1/daily/records").asInt(-1)).isEqualTo(1);
        assertThat(stability.at("/churn/1/held/records").asInt(-1)).isZero();

        assertThat(pgo.shell(command).succeeded().err()).contains("app.profdata has no profile yet");
        byte[] first = Files.readAllBytes(folder.resolve("app.profdata"));
        write("my runs/2026-03-04.proftext", 9_200, 900);

        Pgo.Result quiet = pgo.shell(command).succeeded();
        assertThat(quiet.out()).startsWith("Nothing to update");
        assertThat((quiet.out() + quiet.err()).lines()).hasSizeLessThanOrEqualTo(5);
        assertThat(folder.resolve("app.profdata")).hasBinaryContent(first);
    }

    @Test
    void thePublishedProfileIsCopiedByteForByteAndIsNoInput() throws IOException {
        write("my runs/published.txt", 18_000, 2_500);

        pgo.shell(
                        "pgo merge 'my runs' my*/published.txt --tolerance 4 --hold my*/published.txt -o new.proftext --report a.md")
                .succeeded();

        assertThat(folder.resolve("new.proftext")).hasSameBinaryContentAs(folder.resolve("my runs/published.txt"));
        assertThat(folder.resolve("a.md"))
                .content()
                .startsWith("**Nothing to update")
                .contains("sum of 3 profiles");
    }

    @Test
    void theAccountSaysWhatWasTakenAndWhy() throws IOException {
        write("app.proftext", 1_000, 9_000);

        JsonNode account = new ObjectMapper()
                .readTree(pgo.shell("pgo merge 'my runs' --hold app.proftext -o app.proftext --format json")
                        .succeeded()
                        .out());

        assertThat(account.get("held").asInt()).isEqualTo(2);
        assertThat(account.get("updates")).hasSize(1);
        assertThat(account.at("/updates/0/name").asText()).isEqualTo("f");
        assertThat(account.at("/updates/0/reason").asText()).isEqualTo("branches");
        // Three days' counts, on the scale of one.
        assertThat(folder.resolve("app.proftext")).content().containsPattern("\n(899.|900.)\n(100.|101.)\n");
    }

    @Test
    void badUsageAndABadPublishedProfileChangeNothing() throws IOException {
        Files.writeString(folder.resolve("app.profdata"), "");
        for (String options : new String[] {
            "--tolerance 2",
            "--hold app.profdata",
            "--hold 'my runs'",
            "--hold x.prof --tolerance -1",
            "--hold x.prof --report x.prof"
        }) {
            Pgo.Result result = pgo.shell("pgo merge 'my runs' -o out.prof " + options);

            assertThat(result.status()).as(options).isEqualTo(2);
            assertThat(result.err()).as(options).hasLineCount(1);
        }
        assertThat(folder.resolve("out.prof")).doesNotExist();
    }
}
