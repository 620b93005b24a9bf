package dev.pgo.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.pgo.format.model.Facts;
import dev.pgo.format.model.Profile;
import dev.pgo.interop.ProfileInputs;
import dev.pgo.interop.ProfileOutput;
import dev.pgo.merge.Merge;
import dev.pgo.merge.MergeInput;
import dev.pgo.merge.MergeOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What LLVM's files hold beside plain counts, through the commands. A bar stands for a line end. */
class LlvmBlendTest {
    private static final String HOT = "18446744073709551615";
    private static final String UNMARKED = ":ir|f|1|2|9000|1000|unseen|2|2|0|0|";
    private static final String MARKED = ":ir|f|1|2|9000|1000|unseen|2|2|" + HOT + "|0|";

    @TempDir
    Path folder;

    @Test
    void contextSensitiveCountsAreShownAndBlendedApart() throws IOException {
        String records = ":csir|f|7|2|%d|%d|f|0x1000000000000009|1|%d|";
        save("days/2026-03-01.proftext", records.formatted(900, 100, 500));
        save("days/2026-03-02.proftext", records.formatted(700, 300, 500));
        Path blend = folder.resolve("blend.profdata");
        InProcess.run("merge", folder.resolve("days"), "--blend-days", 2, "-o", blend);

        List<MergeInput> days = new ProfileInputs()
                .resolve(folder.resolve("days").toString()).stream()
                        .map(MergeInput::new)
                        .toList();
        assertThat(Merge.run(days, new MergeOptions().blendDays(2)).warnings()).isEmpty();
        JsonNode shown = InProcess.json("show", blend);
        assertThat(shown.get("total").asLong()).isEqualTo(1500);
        assertThat(shown.get("contextSensitiveTotal").asLong()).isEqualTo(500);
        assertThat(InProcess.json("show", blend + "#plain").get("methods").findValuesAsText("count"))
                .containsExactly("800", "200");
    }

    @Test
    void aMarkerSetsNoWeightAndIsWrittenBack() throws IOException {
        Path marked = save("days/2026-03-01.proftext", MARKED);
        Path plain = save("days/2026-03-02.proftext", UNMARKED);
        assertThat(InProcess.json("diff", plain, marked).get("overlap").asDouble())
                .isEqualTo(1);

        Path blend = folder.resolve("blend.proftext");
        InProcess.run("merge", folder.resolve("days"), "--blend-days", 2, "-o", blend);
        assertThat(blend).content().contains("\n9000\n1000\n", "\n" + HOT + "\n0\n");
    }

    @Test
    void aHoldFollowsAMarkerThatComesAndGoes() throws IOException {
        Path published = save("published.proftext", UNMARKED);
        InProcess.run("merge", save("a.proftext", MARKED), "--hold", published, "-o", published);
        assertThat(published).content().contains(HOT);
        InProcess.run("merge", save("a.proftext", UNMARKED), "--hold", published, "-o", published);
        assertThat(published).content().doesNotContain(HOT);
    }

    /** The published file has the run's counts in version 13, which clang 22 reads and clang 18 does not. */
    @ParameterizedTest
    @CsvSource({"llvm22, 13", "llvm18, 11"})
    void aQuietHoldKeepsItsVersionUnlessTheCompilerWasRolledBack(String run, byte version) throws IOException {
        Path raw = Pgo.ROOT.resolve("profile-interop/src/test/resources/dev/pgo/interop/llvm/" + run + ".profraw");
        Profile profile = new ProfileInputs().resolve(raw.toString()).get(0).read();
        Facts newest = Facts.NONE.with("llvm.versions", Map.of("indexed", "13"));
        Path published = folder.resolve("app.profdata");
        ProfileOutput.to(published)
                .write(profile.withHeader(
                        profile.header().toBuilder().facts(newest).build()));

        Path account = folder.resolve("account.txt");
        InProcess.run("merge", raw, "--hold", published, "-o", published, "--report", account);
        assertThat(account).content().contains(version == 13 ? "Nothing to update" : "keeps its counts");
        assertThat(Files.readAllBytes(published)[8]).isEqualTo(version);
        assertThat(InProcess.json("diff", raw, published).get("overlap").asDouble())
                .isEqualTo(1);
    }

    @Test
    void aDamagedCountIsNamed() throws IOException {
        Path damaged = save("a.proftext", ":ir|f|1|2|5|18446744073709551000|g|1|1|5|");
        assertThat(InProcess.json("show", damaged).get("unreachable"))
                .extracting(JsonNode::asText)
                .containsExactly("f");
    }

    private Path save(String name, String text) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text.replace('|', '\n'));
    }
}
