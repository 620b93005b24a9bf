package dev.pgo.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConvertIT {
    @TempDir
    Path folder;

    private Pgo pgo;

    @BeforeEach
    void writeProfiles() throws IOException {
        pgo = new Pgo(folder);
        Files.createDirectory(folder.resolve("llvm"));
        Files.writeString(folder.resolve("llvm/a.proftext"), ":ir\nf\n7\n2\n90\n10\n");
        Files.writeString(folder.resolve("llvm/b.proftext"), ":ir\nf\n7\n2\n150\n150\n");
    }

    @Test
    void datedProfilesBlendBackIntoText() throws IOException {
        pgo.run("convert", "llvm/a.proftext", "-o", "profiles/1.prof", "--time", "2026-03-01")
                .succeeded();
        pgo.run("convert", "llvm/b.proftext", "-o", "profiles/2.prof", "--time", "2026-03-02T23:30:00+02:00")
                .succeeded();
        assertThat(pgo.run("show", "profiles/2.prof", "--format", "json")
                        .json()
                        .get("time")
                        .asText())
                .isEqualTo("2026-03-02T21:30:00Z");
        assertThat(pgo.run("merge", "--blend-days", 2, "-o", "blend.proftext")
                        .succeeded()
                        .err())
                .doesNotContain("dropped");
        // The days' shares are 90:10 and 50:50, and their mean total is 200.
        assertThat(Files.readString(folder.resolve("blend.proftext"))).endsWith("# Counter Values:\n140\n60\n\n");
    }

    @Test
    void aFolderIsAddedUpAndWhatIsDroppedIsSaid() throws IOException {
        Pgo.Result result = pgo.run("convert", "llvm", "-o", "sum.proftext", "--time", "2026-03-01")
                .succeeded();
        assertThat(result.out()).isEmpty();
        assertThat(result.err()).contains("from 2 profiles", "has no place for --time");
        assertThat(Files.readString(folder.resolve("sum.proftext"))).endsWith("240\n160\n\n");
    }

    @Test
    void theLaunchersLogSettingsLetTheJdkParseAnAsyncProfilerRecording() {
        Path file = Pgo.ROOT.resolve("profile-interop/src/test/resources/dev/pgo/interop/async-profiler.jfr.gz");
        assertThat(pgo.run("show", file).succeeded().out()).contains("Spin.hot()");
    }

    @Test
    void aPipeIsAnInput() {
        assertThat(pgo.shell("pgo diff <(cat llvm/a.proftext) <(gzip < llvm/b.proftext) --format json")
                        .succeeded()
                        .json()
                        .get("overlap")
                        .asDouble())
                .isCloseTo(0.6, within(1e-9));
    }

    @Test
    void aMixOfToolchainsIsRefused() throws IOException {
        Files.writeString(folder.resolve("a.iprof"), "{\"version\": \"1.0.0\", \"types\": [], \"methods\": []}");
        pgo.run("diff", "a.iprof", "llvm/a.proftext").refused("graalvm", "llvm");
        pgo.run("merge", "a.iprof", "llvm").refused("graalvm", "llvm");
    }

    @Test
    void aFailedConversionKeepsTheOldOutput() throws IOException {
        Path old = Files.writeString(folder.resolve("old.prof"), "old");
        Files.writeString(folder.resolve("cut.proftext"), ":ir\nf\n7\n2\n90\n");
        pgo.run("convert", "cut.proftext", "-o", old).refused("cut.proftext: line 5", "cut short");
        pgo.run("convert", "llvm/a.proftext", "-o", old, "--time", "03/01/2026").refused("ISO");
        assertThat(old).hasContent("old");
    }

    @Test
    void aProfLoadsNoOtherReader() {
        pgo.run("convert", "llvm/a.proftext", "-o", "a.prof").succeeded();
        assertThat(pgo.with("PGO_OPTS", "-verbose:class")
                        .run("show", "a.prof")
                        .succeeded()
                        .out())
                .contains("dev.pgo.interop.internal.input.FileSource")
                .doesNotContainPattern("interop\\.internal\\.\\w+\\.\\w+(Reader|Writer|File) ");
    }

    @Test
    void aMibcThatLostItsCountsIsCalledSoAtOnce() {
        Path mibc = Pgo.ROOT.resolve("../shared/data/mibc").normalize();
        assumeTrue(Files.isDirectory(mibc), "the real profiles are not in " + mibc);
        String report = pgo.run("diff", mibc.resolve("v3-232d322d.mibc"), mibc.resolve("v4-e87c6ae9.mibc"))
                .succeeded()
                .out();
        assertThat(String.join(" ", report.lines().limit(3).toList())).contains("v4-e87c6ae9.mibc", "no counts");
    }

    @Test
    void aCountThatNoRunCouldReachIsNotWritten() throws IOException {
        Files.writeString(folder.resolve("damaged.proftext"), ":ir\nf\n7\n2\n90\n" + (1L << 60) + "\n");
        assertThat(pgo.run("convert", "damaged.proftext", "-o", "mended.proftext")
                        .succeeded()
                        .err())
                .contains("no run could reach");
        assertThat(Files.readString(folder.resolve("mended.proftext"))).endsWith("90\n1\n\n");
        pgo.run("bisect", "llvm/a.proftext", "damaged.proftext", "--", "cat", "{}")
                .refused("damaged.proftext: f has a count that no run could reach");
    }
}
