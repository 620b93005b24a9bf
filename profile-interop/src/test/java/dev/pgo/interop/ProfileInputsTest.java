package dev.pgo.interop;

import static dev.pgo.interop.JvmProfiles.TOTAL;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pgo.format.ProfileSource;
import dev.pgo.format.ProfileWriter;
import dev.pgo.format.internal.sum.ProfileSum;
import dev.pgo.format.model.Profile;
import dev.pgo.format.support.ProfileException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProfileInputsTest extends Fixtures {
    private final List<String> notices = new ArrayList<>();
    private final ProfileInputs inputs = new ProfileInputs().withNotices(notices::add);

    @Test
    void contentDecidesAgainstTheEnding() {
        assertThat(read(save("a.prof", PROFTEXT)).header().toolchain().name()).isEqualTo("llvm");
        assertThat(read(save("a.proftext", Mibcs.sample())).header().toolchain().name())
                .isEqualTo("dotnet");
        assertThat(read(save("a.mibc", IPROF)).header().toolchain().name()).isEqualTo("graalvm");
        assertThat(read(prof("a.iprof"))).isEqualTo(JvmProfiles.phased());
    }

    @Test
    void aFolderYieldsProfilesByContentInOrderAndNamesTheRest() throws IOException {
        prof("b/deep/run");
        prof("A.PROF");
        prof(".hidden/x.prof");
        prof("merged.prof");
        save("c.txt", PROFTEXT);
        save("d.json.gz", gzip(IPROF.getBytes(UTF_8)));
        save("e.zip", zip(Mibcs.sample(), "e.mibc.dll"));
        save("f.dll", Mibcs.sample());
        save("g", "main\n7\n1\n5\n");
        save("times.txt", "ms\n120\n130\n");
        save("README", "Profiles\n\nof 2026\n");
        save("lib.dll", new AssemblyBuilder().build());
        save("lib.jar", zip(new byte[9], "A.class"));
        save("report.json", "{\"formatVersion\": 1, \"methods\": []}");
        assertThat(relativeNames(
                        inputs.excluding(folder.resolve("b/../merged.prof")).resolve(folder.toString())))
                .containsExactly("A.PROF", "b/deep/run", "c.txt", "d.json.gz", "e.zip", "f.dll", "g");
        assertThat(notices).singleElement().asString().endsWith("README, lib.dll, lib.jar and 2 more");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void linksYieldEachFileOnceAndLoopsEnd() throws IOException {
        Files.createSymbolicLink(folder.resolve("latest.prof"), prof("day/1.prof"));
        Files.createSymbolicLink(folder.resolve("day/up"), folder);
        assertThat(relativeNames(inputs.resolve(folder.toString()))).containsExactly("day/1.prof");
    }

    @Test
    void aDamagedProfileInAFolderFailsByNameWhenRead() {
        save("a.prof", "");
        save("b.proftext", "# only a comment\n");
        save("c.iprof", "oops");
        save("d.mibc", new byte[40]);
        List<ProfileSource> sources = inputs.resolve(folder.toString());
        assertThat(sources).hasSize(4).allSatisfy(source -> {
            assertThatThrownBy(source::header).isInstanceOf(ProfileException.class);
            assertThatThrownBy(source::read)
                    .isInstanceOf(ProfileException.class)
                    .hasMessageStartingWith(source.name());
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"a.profdata", "a.profraw.gz", "a.profraw.bak", "a.profraw~", "a.profraw.~2~", "a.bak"})
    void aTwinCountsOnceAndIsRefusedIfItsCountsDiffer(String twin) throws IOException {
        byte[] run = LlvmFilesTest.fixture("llvm22.profraw");
        Profile one = read(save("a.profraw", run));
        // As llvm-profdata merge --sparse does, this leaves out the function that never ran.
        Path sparse = folder.resolve(".made/a.profdata");
        ProfileOutput.to(sparse).write(one.filter(method -> method.counts().total() > 0));
        save(twin, twin.endsWith(".gz") ? gzip(run) : Files.readAllBytes(sparse));
        save("b.profraw", run);
        assertThat(ProfileSum.of(inputs.resolve(folder.toString())).total()).isEqualTo(2 * one.total());
        assertThat(notices).singleElement().asString().contains("copies of other profiles");

        save(twin, LlvmFilesTest.fixture("llvm22.profdata"));
        assertThatThrownBy(() -> ProfileSum.of(inputs.resolve(folder.toString())))
                .hasMessageContainingAll(
                        folder.resolve("a.profraw") + " ", folder.resolve(twin) + " ", "counts differ");
    }

    @Test
    void ofTwinsTheOneWithATimeIsTaken() {
        Profile profile = read(save("a.iprof", IPROF));
        Instant time = Instant.parse("2026-03-02T10:00:00Z");
        ProfileWriter.write(
                profile.withHeader(profile.header().toBuilder().time(time, time).build()), folder.resolve("a.prof"));
        assertThat(inputs.resolve(folder.toString()))
                .extracting(source -> source.datedHeader().start())
                .containsExactly(time);
    }

    @Test
    void aBackupOfTheOutputIsNoInput() {
        prof("run.prof");
        prof("merged.prof.bak");
        assertThat(relativeNames(inputs.excluding(folder.resolve("merged.prof")).resolve(folder.toString())))
                .containsExactly("run.prof");
    }

    @Test
    void anEmptyRawFileIsPassedOverAndCountedUnlessItIsAllOfItsDay() throws IOException {
        List<String> files = List.of(
                save("2026-03-01/1.profraw", LlvmFilesTest.fixture("llvm22.profraw"))
                        .toString(),
                save("2026-03-01/2.profraw", "").toString(),
                save("2026-03-02/3.profraw", "").toString());
        for (List<String> given : List.of(files, List.of(folder.toString()))) {
            List<ProfileSource> sources = inputs.resolve(given);
            assertThat(relativeNames(sources)).containsExactly("2026-03-01/1.profraw", "2026-03-02/3.profraw");
            assertThat(sources.get(1).datedHeader().start()).isEqualTo("2026-03-02T00:00:00Z");
            assertThat(ProfileSum.of(sources).methods())
                    .isEqualTo(sources.get(0).read().methods());
            assertThat(ProfileSum.of(sources).header().runs()).isOne();
        }
        assertThat(notices).hasSize(2).allMatch(notice -> notice.contains("2 empty files"));
        assertThatThrownBy(() -> inputs.resolve(files.get(1))).hasMessageContaining("the file is empty");
        assertThatThrownBy(() -> inputs.resolve(folder + "/2026-03-02")).hasMessageContaining("only 1 empty file");
    }

    @Test
    void whatHoldsNoProfileIsRefused() {
        save("notes.txt", "hello\n");
        assertThatThrownBy(() -> inputs.resolve(folder.toString()))
                .hasMessageContaining("only what is not a readable profile: notes.txt");
        assertThatThrownBy(() -> inputs.resolve("")).hasMessageContaining("name is empty");
        assertThatThrownBy(() -> read(folder.resolve("gone.prof"))).hasMessageContaining("no such file");
        assertRefused("").hasMessageContaining("the file is empty");
        assertRefused("hello\n").hasMessageContaining("not a profile that pgo reads");
    }

    @Test
    void aPhaseIsPickedFromAFileOrAFolderInAnyCase() {
        Path file = prof("run#1.prof");
        for (String input : List.of(file + "#steady", folder + "#STEADY")) {
            ProfileSource source = inputs.resolve(input).get(0);
            assertThat(method(source.read(), TOTAL).counts().entries()).isEqualTo(10);
            assertThat(source.header()).isEqualTo(source.read().header());
        }
        assertThat(method(read(file), TOTAL).counts().entries()).isEqualTo(11);
    }

    @Test
    void aPhaseThatIsNotThereIsRefusedWithTheChoices() {
        Path file = prof("run.prof");
        assertThatThrownBy(inputs.resolve(file + "#warm").get(0)::read)
                .hasMessageContaining("startup, steady, drain (never began)");
        assertThatThrownBy(inputs.resolve(file + "#drain").get(0)::header).hasMessageContaining("never began");
        assertThatThrownBy(
                        inputs.resolve(save("a.proftext", PROFTEXT) + "#steady").get(0)::read)
                .hasMessageContaining("has no phases");
    }

    private Path prof(String name) {
        ProfileWriter.write(JvmProfiles.phased(), folder.resolve(name));
        return folder.resolve(name);
    }

    private List<String> relativeNames(List<ProfileSource> sources) {
        return sources.stream()
                .map(source ->
                        folder.relativize(Path.of(source.name())).toString().replace('\\', '/'))
                .toList();
    }
}
