package dev.pgo.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands on LLVM's sample profiles, of which each lists other lines. */
class SampleProfilesTest {
    private final Random random = new Random(25);

    @TempDir
    Path root;

    @Test
    void aDiffComparesLineByLineAndSeesNoEdit() throws IOException {
        Path a = save("a", "f:9:0\n 1: 500\n 2: 300\n 3: g:9\n  1: 200\n");
        Path b = save("b", "f:9:0\n 1: 1000\n 2.1: 200\n 3: g:9\n  1: 100\n 3: h:9\n  1: 700\n");

        JsonNode diff = InProcess.json("diff", a, b);

        assertThat(diff.get("overlap").asDouble()).isCloseTo(0.5 + 0.05, within(1e-12));
        assertThat(diff.at("/methods/matched").asInt()).isEqualTo(1);
        assertThat(diff.at("/methods/skewed").asInt()).isZero();
    }

    @Test
    void aCallTargetFlipsAtItsLineThoughOtherLinesCameAndWent() throws IOException {
        Path a = save("a", "f:9:0\n 1: 1\n 5: 1000 g:990 h:10\n 6: 500 k:500\n");
        Path b = save("b", "f:9:0\n 5: 1000 g:10 h:990\n 6: 500 k:500\n 7: 1\n");

        JsonNode flips = InProcess.json("diff", a, b).get("flips");

        assertThat(flips)
                .filteredOn(flip -> !flip.get("thin").asBoolean())
                .singleElement()
                .satisfies(flip -> {
                    assertThat(flip.get("kind").asText()).isEqualTo("receiver");
                    assertThat(flip.get("place").asText()).isEqualTo("5");
                });
    }

    @Test
    void aBranchThatTurnsIsAFlipOnlyWithEnoughSamples() throws IOException {
        for (int scale : List.of(1, 1000)) {
            String text = "f:9:0\n 2: %d\n 4: %d\ng:9:0\n 1: 200\n";
            JsonNode flips = InProcess.json(
                            "diff",
                            save("a", text.formatted(4 * scale, scale)),
                            save("b", text.formatted(scale, 4 * scale)))
                    .get("flips");
            assertThat(flips)
                    .filteredOn(flip -> flip.get("kind").asText().equals("branch")
                            && !flip.get("thin").asBoolean())
                    .hasSize(scale == 1 ? 0 : 1);
        }
    }

    @Test
    void aFewSamplesInAVectorisedLoopAreNoFlipButANewHotFunctionIs() throws IOException {
        String usual = "f:9:0\n 1: 900\n 2: 800\n";
        Path quiet = save("quiet", usual + " 3: 0\n");
        JsonNode spike =
                InProcess.json("diff", quiet, save("spike", usual + " 3: 96\n")).get("flips");
        JsonNode added = InProcess.json("diff", quiet, save("added", usual + "g:9:0\n 1: 70\n 2: 70\n 3: 70\n"))
                .get("flips");

        assertThat(spike.findValuesAsText("thin")).containsOnly("true");
        assertThat(added.findValuesAsText("thin")).containsExactly("false");
    }

    @Test
    void aBlendHasEachDaysLinesAndInventsNoZero() throws IOException {
        save("days/2026-03-01.afdo", "f:400:4\n 1: 300\n 2: 100 g:100\n 9: 0\nold.llvm.11:8:0\n 1: 100\n");
        save("days/2026-03-02.afdo", "f:800:0\n 1: 600\n 3: g:200\n  1: 200\nold.llvm.22:16:0\n 2: 200\n");

        InProcess.run("merge", root.resolve("days"), "--blend-days", 2, "-o", root.resolve("app.afdo"));

        // Each day gets half of the mean total of 750: the first is taken 0.75 times, and the second 0.375 times.
        assertThat(root.resolve("app.afdo")).hasContent("""
                f:600:3
                 1: 450
                 2: 75 g:75
                 9: 0
                 3: g:75
                  1: 75
                old.llvm.22:12:0
                 1: 75
                 2: 75
                """);
    }

    @Test
    void aHoldSitsThroughChanceAndTakesABranchThatTurned() throws IOException {
        Path published = root.resolve("app.afdo");
        String before = "";
        for (int day = 1; day <= 18; day++) {
            // On each of the first two days, two samples fell in a vectorised loop.
            save("days/" + LocalDate.of(2026, 3, day) + ".afdo", day(day > 14) + (day < 3 ? "f3:0:0\n 20: 64\n" : ""));
            JsonNode account = hold(published);
            if (day <= 3) {
                Files.delete(published);
                hold(published);
                before = Files.readString(published);
            } else if (day <= 14) {
                assertThat(published).as("day %d: %s", day, account).hasContent(before);
            }
        }
        save("truth.afdo", day(true));
        save("before.afdo", before);
        JsonNode lagging = InProcess.json("diff", root.resolve("before.afdo"), root.resolve("truth.afdo"));
        JsonNode taken = InProcess.json("diff", published, root.resolve("truth.afdo"));
        assertThat(taken.get("overlap").asDouble())
                .isGreaterThan(lagging.get("overlap").asDouble() + 0.05);
        assertThat(Files.readString(published)).doesNotContainPattern("(?m): 0( |$)");
    }

    @Test
    void setsOfRunsDifferOnlyIfTheirLinesDo() throws IOException {
        for (int run = 0; run < 6; run++) {
            save("a/" + run + ".afdo", day(false));
            save("same/" + run + ".afdo", day(false));
            save("turned/" + run + ".afdo", day(true));
        }
        assertThat(InProcess.json("diff", root.resolve("a"), root.resolve("same"))
                        .get("significant")
                        .asBoolean(true))
                .isFalse();
        assertThat(InProcess.json("diff", root.resolve("a"), root.resolve("turned"))
                        .get("significant")
                        .asBoolean())
                .isTrue();

        for (int run = 0; run < 2; run++) {
            Files.copy(
                    root.resolve("a/" + run + ".afdo"),
                    Files.createDirectories(root.resolve("two")).resolve(run + ".afdo"));
        }
        assertThat(InProcess.json("stability", root.resolve("two"))
                        .at("/overlap/min")
                        .asDouble())
                .isCloseTo(
                        InProcess.json("diff", root.resolve("a/0.afdo"), root.resolve("a/1.afdo"))
                                .get("overlap")
                                .asDouble(),
                        within(1e-6));
    }

    @Test
    void aBisectGivesItsCommandWholeRecordsInTheInputsForm() throws IOException {
        Path good = save("good.afdo", "f:9:0\n 1: 50\ng:9:0\n 1: 50\n");
        Path bad = save("bad.afdo", "f:9:0\n 2: 50\ng:9:0\n 7: 50\n");
        Path report = root.resolve("report.json");

        InProcess.run("bisect", good, bad, "-o", report, "--", "sh", "-c", "! grep -e ' 7:' -e ': 0$' \"$0\"", "{}");

        assertThat(new ObjectMapper().readTree(report.toFile()).get("culprits").findValuesAsText("name"))
                .containsExactly("g");
    }

    private JsonNode hold(Path published) throws IOException {
        Path report = root.resolve("report.json");
        InProcess.run(
                "merge",
                root.resolve("days"),
                "--blend-days",
                3,
                "--hold",
                published,
                "-o",
                published,
                "--report",
                report);
        return new ObjectMapper().readTree(report.toFile());
    }

    /** Returns about 20,000 samples of 40 functions. As from a sampler, a line or a target without any is missing. */
    private String day(boolean turned) {
        StringBuilder text = new StringBuilder();
        for (int function = 1; function <= 40; function++) {
            double heat = 2000.0 / function / function * 4;
            StringBuilder body = new StringBuilder();
            for (int line = 1; line <= 12; line++) {
                int rank = turned && function == 1 ? 13 - line : line;
                int own = draw(heat / rank / rank);
                int calls = line % 4 == 0 ? draw(heat / rank / rank) : 0;
                if (own > 0) {
                    body.append(" " + line + ": " + own + (calls > 0 ? " f" + line + ":" + calls : "") + "\n");
                }
            }
            text.append(body.isEmpty() ? "" : "f" + function + ":9:" + random.nextInt(3) + "\n" + body);
        }
        return text.toString();
    }

    private int draw(double mean) {
        int tries = 20 + (int) (4 * mean);
        return (int) IntStream.range(0, tries)
                .filter(i -> random.nextDouble() < mean / tries)
                .count();
    }

    private Path save(String name, String text) throws IOException {
        Files.createDirectories(root.resolve(name).getParent());
        return Files.writeString(root.resolve(name), text);
    }
}
