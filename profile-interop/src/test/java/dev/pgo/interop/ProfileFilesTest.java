package dev.pgo.interop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pgo.format.ProfileSource;
import dev.pgo.format.ProfileWriter;
import dev.pgo.interop.internal.ProfileFiles;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a file's name and first bytes tell: its format and its date. */
class ProfileFilesTest extends Fixtures {
    @Test
    void theOutputEndingFollowsTheContent() {
        assertThat(ProfileFiles.outputEnding(save("a.prof", PROFTEXT))).isEqualTo(".proftext");
        assertThat(ProfileFiles.outputEnding(save("b", IPROF))).isEqualTo(".iprof");
    }

    @ParameterizedTest
    @CsvSource({"a.PROF, true", "a.iprof.gz, true", "a.pb.gz, true", "a.html, false", "prof, false"})
    void tellsAProfilesEnding(String name, boolean expected) {
        assertThat(ProfileFiles.hasProfileEnding(Path.of(name))).isEqualTo(expected);
    }

    @Test
    void findsTheFileBehindAPhase() {
        Path file = folder.resolve("run.prof");
        ProfileWriter.write(JvmProfiles.phased(), file);
        assertThat(new ProfileInputs().resolve(file + "#steady").get(0).file()).contains(file);
        assertThat(ProfileSource.of("memory", read(file)).file()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "2026-03-02.proftext, 2026-03-02",
        "20260302/default_1.proftext, 2026-03-02",
        "2026-03-02/app_2026_03_02-a8e4acb.proftext, 2026-03-02",
        "2026-03-01/2026-03-02.proftext.bak, 2026-03-02",
        "2026-03-01_2026-03-07/app-2026-03-02.proftext, 2026-03-02",
        "2026-03-02/app-a20310412f.proftext, 2026-03-02",
        "2026-03-02/20310412fe/v1.2-3-g20310412.proftext, 2026-03-02",
        "run20260302.proftext, 2026-03-02",
        "2026-03-01/20260302T101500Z/host/a.proftext, 2026-03-02",
        "2026/03/02/a.proftext, 2026-03-02",
        "app-20260302101500.proftext, 2026-03-02",
        "2026-03-02/default_15822678448124319226_0.proftext, 2026-03-02",
        "2026-03-02/2026-02-30.proftext, 2026-03-02",
        "2026-03-02/120260309.proftext, 2026-03-02"
    })
    void aProfileWithoutATimeIsDatedByItsNameOrItsNearestFolder(String name, String day) {
        ProfileSource source =
                new ProfileInputs().resolve(save(name, PROFTEXT).toString()).get(0);
        assertThat(source.header().start()).isEqualTo(Instant.parse(day + "T00:00:00Z"));
        assertThat(source.read().header()).isEqualTo(source.header());
    }

    @ParameterizedTest
    @CsvSource({
        "2026-03-03/app-2024.1.5.proftext, app-2024.1.5.proftext says 2024-01-05",
        "2026-03-03/host/app-20310412.proftext, app-20310412.proftext says 2031-04-12",
        "2026-03-03/build-20260302/a.proftext, build-20260302 says 2026-03-02"
    })
    void aDateInALongerNameMustAgreeWithItsFolderWhereDatesMatter(String name, String said) {
        ProfileSource source =
                new ProfileInputs().resolve(save(name, PROFTEXT).toString()).get(0);
        assertThat(source.read().header().start()).isNull();
        assertThatThrownBy(source::datedHeader).hasMessageContainingAll(said, "2026-03-03 says 2026-03-03");
    }

    @Test
    void aStoredTimeWinsAndTheFilesOwnTimeIsNeverUsed() {
        Instant stored = Instant.parse("2026-01-05T10:00:00Z");
        var profile = read(PROFTEXT);
        assertThat(profile.header().start()).isNull();
        Path file = folder.resolve("2026-03-02.prof");
        ProfileWriter.write(
                profile.withHeader(
                        profile.header().toBuilder().time(stored, stored).build()),
                file);
        assertThat(read(file).header().start()).isEqualTo(stored);
    }

    @ParameterizedTest
    @CsvSource({
        "6f6e63672a323242, .gcno",
        "76657273696f6e2068747470733a2f2f6769742d6c66732e6769746875622e636f6d2f, Git LFS pointer",
        "50455246494c45326800, perf.data"
    })
    void namesAFormatThatItKnowsAndDoesNotRead(String start, String format) {
        assertRefused(HexFormat.of().parseHex(start)).hasMessageContaining(format);
        assertThatThrownBy(() -> new ProfileInputs().resolve(folder.toString())).hasMessageContaining(format);
    }
}
