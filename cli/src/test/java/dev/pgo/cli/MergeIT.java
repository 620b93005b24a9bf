package dev.pgo.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pgo.format.ProfileReader;
import dev.pgo.format.ProfileWriter;
import dev.pgo.format.internal.plumbing.Times;
import dev.pgo.format.model.Counts;
import dev.pgo.format.model.Header;
import dev.pgo.format.model.MethodProfile;
import dev.pgo.format.model.MethodShape;
import dev.pgo.format.model.Profile;
import dev.pgo.format.model.Toolchain;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MergeIT {
    @TempDir
    Path folder;

    private Pgo pgo;

    @BeforeEach
    void writeThreeDays() {
        pgo = new Pgo(folder);
        write("profiles/a.prof", "2026-03-01T23:30", 100, 0);
        write("profiles/b.prof", "2026-03-02T00:30", 300, 100);
        write("profiles/c.prof", "2026-03-04T12:00", 0, 800);
    }

    @Test
    void aBareBlendSaysWhatItUsedAndLeftOut() {
        Pgo.Result result = pgo.run("merge", "--blend-days", 3).succeeded();

        assertThat(counts("merged.prof")).containsExactly(225, 75 + 300);
        assertThat(result.out()).isEmpty();
        assertThat(result.err().replaceAll(" +", " "))
                .contains(
                        "Wrote merged.prof from 2 profiles: blend of 3 days to 2026-03-04.",
                        "2026-03-02 50.0% profiles/b.prof 0.75",
                        "2026-03-03 (no data)",
                        "2026-03-04 50.0% profiles/c.prof 0.375",
                        "profiles/a.prof 2026-03-01 before the window")
                .doesNotContain("\r", "\u001b");
        assertThat(pgo.run("show", "merged.prof", "--all").succeeded().out()).contains("profiles/c.prof", "0.375");
    }

    @Test
    void bytesDoNotDependOnOrderThreadsLocaleOrTimeZone() {
        String options = " --blend-days 4 --half-life 1.5 ";
        pgo.shell("pgo merge" + options + "--weight 0.3,profiles/a.prof profiles/b.prof profiles/c.prof -o one.prof")
                .succeeded();
        pgo.with("TZ", "Pacific/Kiritimati")
                .with("PGO_OPTS", "-Duser.language=ar -Duser.country=EG -XX:ActiveProcessorCount=1")
                .shell("pgo merge" + options
                        + "profiles/c.prof profiles/b.prof --weight 0.3,profiles/a.prof -o two.prof")
                .succeeded();

        assertThat(folder.resolve("one.prof")).hasSameBinaryContentAs(folder.resolve("two.prof"));
    }

    @Test
    void aFolderYieldsNeitherTheOutputNorAFileWithItsOwnWeight() {
        for (int i = 0; i < 2; i++) {
            pgo.run("merge", "profiles", "--weight", "3,./profiles/a.prof", "-o", "profiles/sum.prof")
                    .succeeded();
            assertThat(counts("profiles/sum.prof")).containsExactly(600, 900);
        }
    }

    @Test
    void aBadFileFailsByNameAndLeavesTheOutputUnlessItIsSkipped() throws IOException {
        byte[] whole = Files.readAllBytes(folder.resolve("profiles/b.prof"));
        Files.write(folder.resolve("profiles/b.prof"), Arrays.copyOf(whole, whole.length - 1));
        Files.writeString(folder.resolve("merged.prof"), "old");

        pgo.run("merge").refused("profiles/b.prof", "cut short", "--skip-bad");
        assertThat(folder.resolve("merged.prof")).hasContent("old");

        assertThat(pgo.run("merge", "--skip-bad").succeeded().err()).contains("skipped profiles/b.prof");
        assertThat(counts("merged.prof")).containsExactly(100, 800);
    }

    @Test
    void theEndingPicksTheFormatAndSaturationWarns() throws IOException {
        Files.writeString(folder.resolve("x.proftext"), ":ir\nf\n1\n2\n70000000000000000\n4\n");

        Pgo.Result result = pgo.run("merge", "--weight", "1000,x.proftext", "-o", "y.proftext")
                .succeeded();

        assertThat(result.err()).contains("warning: counts saturated");
        assertThat(folder.resolve("y.proftext")).content().contains("\n18446744073709551613\n4000\n");
        pgo.run("merge", "x.proftext", "--blend-days", 3).refused("x.proftext", "pgo convert --time");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    --half-life 2                     | needs --blend-days
                    --blend-days 0                    | 1 or more
                    --blend-days 2 --as-of 03/01/2026 | ISO date
                    --weight profiles/a.prof          | a weight, a comma and a file
                    --weight 0,profiles/a.prof        | above zero
                    --weight 0,5,profiles/a.prof      | with a point
                    -o merged.txt                     | unknown output format
                    """)
    void badUsageIsExplained(String arguments, String words) {
        pgo.shell("pgo merge " + arguments).refused(words);
        assertThat(folder.resolve("merged.prof")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {"merge;merging;4", "diff;reading, pass 1;1", "stability;reading, pass 1;4"})
    @EnabledOnOs(OS.LINUX)
    @Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void longWorkShowsProgressOnATerminal(String command, String work, int done) throws Exception {
        // A pipe that is filled late makes the work last, however fast the machine is.
        pgo.shell("mkfifo slow.prof").succeeded();
        Process process = pgo.with("PGO_OPTS", "-Dpgo.stderr.columns=80")
                .with("TERM", "xterm")
                .builder(command, "profiles", "slow.prof")
                .start();
        try (OutputStream pipe = Files.newOutputStream(folder.resolve("slow.prof"))) {
            Thread.sleep(500);
            Files.copy(folder.resolve("profiles/a.prof"), pipe);
        }

        assertThat(new String(process.getErrorStream().readAllBytes(), UTF_8))
                .contains(work + " [" + "#".repeat(10 * done) + "-".repeat(40 - 10 * done) + "] " + done
                        + "/4\r\u001b[K");
        assertThat(process.waitFor()).isZero();
    }

    @Test
    void aKillInMidWriteLeavesTheOldOutputAndNothingThatAFolderYields() throws Exception {
        List<MethodProfile> methods = new ArrayList<>();
        for (int i = 0; i < 200_000; i++) {
            methods.add(method("f" + i, i, 1));
        }
        ProfileWriter.write(
                Profile.of(Header.builder(Toolchain.JVM).build(), methods, List.of()), folder.resolve("large.prof"));
        byte[] old = Files.readAllBytes(folder.resolve("profiles/a.prof"));

        Process merge =
                pgo.builder("merge", "large.prof", "-o", "profiles/a.prof").start();
        while (merge.isAlive() && !isWriting()) {
            Thread.onSpinWait();
        }
        merge.destroyForcibly().waitFor();

        if (isWriting()) {
            assertThat(folder.resolve("profiles/a.prof")).hasBinaryContent(old);
            pgo.run("merge").succeeded();
            assertThat(counts("merged.prof")).containsExactly(400, 900);
        } else {
            // The merge won the race, so its output is whole.
            assertThat(new ProfileReader()
                            .read(folder.resolve("profiles/a.prof"))
                            .methods())
                    .hasSameSizeAs(methods);
        }
    }

    private boolean isWriting() throws IOException {
        try (Stream<Path> files = Files.list(folder.resolve("profiles"))) {
            return files.anyMatch(
                    file -> file.toString().endsWith(".tmp") && file.toFile().length() > 0);
        }
    }

    private void write(String name, String time, long... counts) {
        Header header = Header.builder(Toolchain.JVM)
                .time(Times.parse(time), Times.parse(time))
                .build();
        ProfileWriter.write(Profile.of(header, List.of(method("a.B.f()V", counts)), List.of()), folder.resolve(name));
    }

    private static MethodProfile method(String name, long... counts) {
        return new MethodProfile(
                Counts.of(MethodShape.ofCounters(name, 1, counts.length, List.of()), counts, List.of()));
    }

    private long[] counts(String name) {
        return new ProfileReader()
                .read(folder.resolve(name))
                .methods()
                .get(0)
                .counts()
                .values();
    }
}
